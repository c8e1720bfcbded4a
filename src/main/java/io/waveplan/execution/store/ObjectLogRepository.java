package io.waveplan.execution.store;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.DetailedText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** What runs have done for each object. */
@Repository
public class ObjectLogRepository {
    private static final int MAX_LINE_LENGTH = 100_000;
    private static final String ONLY_FOR_ADMINS = "Only an admin may read this, as it may quote rows.";

    /** A failure's line is among the last of its object's log, until the object is retried. */
    private static final int LINES_SEARCHED = 5;

    private final JdbcClient jdbc;
    private final Clock clock;

    @Schema(name = "ObjectLogLine", description = "One entry of an object's log.")
    public record ObjectLogEntry(
            @Schema(description = "Its place in the log, from 1.")
            int number,

            @Schema(description = "When it was written.") Instant at,

            @Schema(description = "The task that it belongs to, or `deferred` or `activate`.", example = "deploy")
            String step,

            @Schema(
                    description =
                            "A sentence, statements, or the end of a command's output. Only admins get what may quote rows.")
            String text) {}

    ObjectLogRepository(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public void add(String projectId, String objectId, String step, DetailedText text) {
        // PostgreSQL's text can't hold a NUL.
        String storable =
                StringUtils.abbreviate(text.forAdmins(), MAX_LINE_LENGTH).replace('\0', '?');
        // Two writers may choose the same number. The one that loses takes the next.
        int added = 0;
        while (added == 0) {
            added = jdbc.sql("""
                            insert into run_logs (project_id, object_id, number, made_at, step, line, public_length)
                            select :project, :object, coalesce(max(number), 0) + 1, :now, :step, :line, :public
                            from run_logs where project_id = :project and object_id = :object
                            on conflict do nothing""")
                    .param("project", projectId)
                    .param("object", objectId)
                    .param("now", clock.millis())
                    .param("step", step)
                    .param("line", storable)
                    .param("public", Math.min(text.text().length(), storable.length()))
                    .update();
        }
    }

    /** The oldest entries above a number. */
    public List<ObjectLogEntry> after(int number, String projectId, String objectId, int limit, boolean forAdmin) {
        return jdbc.sql(
                        "select * from run_logs where project_id = ? and object_id = ? and number > ? order by number limit ?")
                .params(projectId, objectId, number, limit)
                .query((row, at) -> new ObjectLogEntry(
                        row.getInt("number"),
                        Instant.ofEpochMilli(row.getLong("made_at")),
                        row.getString("step"),
                        forAdmin
                                ? row.getString("line")
                                : StringUtils.defaultIfEmpty(publicPartOf(row), ONLY_FOR_ADMINS)))
                .list();
    }

    /** Whether the last entry of an object's log belongs to this step. */
    public boolean endsIn(String projectId, String objectId, String step) {
        return jdbc.sql("select step from run_logs where project_id = ? and object_id = ? order by number desc limit 1")
                .params(projectId, objectId)
                .query(String.class)
                .list()
                .contains(step);
    }

    public long count(String projectId, String objectId) {
        return jdbc.sql("select count(*) from run_logs where project_id = ? and object_id = ?")
                .params(projectId, objectId)
                .query(Long.class)
                .single();
    }

    /** An object's present error as an admin may read it, which is with the detail that its line in the log has. */
    public String withDetail(String projectId, String objectId, String error) {
        return jdbc
                .sql("select * from run_logs where project_id = ? and object_id = ? order by number desc limit ?")
                .params(projectId, objectId, LINES_SEARCHED)
                .query((row, at) -> publicPartOf(row).endsWith(error)
                        ? Optional.of(error + row.getString("line").substring(row.getInt("public_length")))
                        : Optional.<String>empty())
                .list()
                .stream()
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(error);
    }

    private static String publicPartOf(ResultSet row) throws SQLException {
        return StringUtils.left(row.getString("line"), row.getInt("public_length"));
    }
}
