package io.waveplan.projects.store;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.lifecycle.Transition;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Every change of every project. */
@Repository
public class History {
    /** {@code like} would ignore letter case on SQLite, and the two databases have no other search in common. */
    private static final String MATCHING = " from project_history where project_id = :project"
            + " and (:wave = 0 or wave = :wave or waves like :among)"
            + " and (:object = '' or replace(objects, :object, '') <> objects)";

    /** A line may name every object, so a page of lines leaves out a longer list, and those are read one at a time. */
    private static final int SHORT_LIST = 4000;

    private static final List<String> PROGRESS = Arrays.stream(Transition.TransitionType.values())
            .filter(Transition.TransitionType::isProgress)
            .map(Transition.TransitionType::word)
            .toList();

    private final JdbcClient jdbc;

    /**
     * One change.
     *
     * @param objects may read the ids from the database
     */
    public record Line(
            long version,
            Instant at,
            String actor,
            String action,
            String summary,
            int wave,
            Supplier<List<String>> objects) {}

    /**
     * The lines that are wanted.
     *
     * @param wave {@link Wave#NONE} for any
     * @param object an id; null for any
     */
    public record Filter(int wave, @Nullable String object) {
        public static final Filter ALL = new Filter(Wave.NONE, null);
    }

    History(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The newest lines below a version. */
    public List<Line> before(long version, Head head, Filter filter, int limit) {
        return matching(
                        "select version, made_at, actor, action, summary, wave, case when length(objects) <= "
                                + SHORT_LIST + " then objects end as objects" + MATCHING
                                + " and version < :version order by version desc limit :limit",
                        head,
                        filter)
                .param("version", version)
                .param("limit", limit)
                .query((row, number) -> new Line(
                        row.getLong("version"),
                        Instant.ofEpochMilli(row.getLong("made_at")),
                        row.getString("actor"),
                        row.getString("action"),
                        row.getString("summary"),
                        row.getInt("wave"),
                        objectsOf(head, row.getLong("version"), row.getString("objects"))))
                .list();
    }

    /** The version of the last change that was more than progress; 0 if the project has been deleted meanwhile. */
    public long lastDecision(Head head) {
        return jdbc.sql("select version from project_history where project_id = :project and version <= :version"
                        + " and action not in (:progress) order by version desc limit 1")
                .param("project", head.id())
                .param("version", head.version())
                .param("progress", PROGRESS)
                .query(Long.class)
                .optional()
                .orElse(0L);
    }

    public long count(Head head, Filter filter) {
        return matching("select count(*)" + MATCHING, head, filter)
                .query(Long.class)
                .single();
    }

    void add(Head head, Actor actor, Change.HistoryEvent event, IntStream waves) {
        jdbc.sql(
                        "insert into project_history (project_id, version, made_at, actor, action, summary, wave, waves, objects)"
                                + " values (?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(head.id(), head.version(), actor.now().toEpochMilli(), storable(actor.name()))
                .params(
                        event.action().word(),
                        storable(event.summary()),
                        event.wave(),
                        waves.mapToObj(String::valueOf).collect(Collectors.joining(",", ",", ",")),
                        StoredJson.write(event.objects()))
                .update();
    }

    private Supplier<List<String>> objectsOf(Head head, long version, @Nullable String known) {
        return () -> List.of(StoredJson.read(known != null ? known : longList(head, version), String[].class));
    }

    private String longList(Head head, long version) {
        return jdbc.sql("select objects from project_history where project_id = ? and version = ?")
                .params(head.id(), version)
                .query(String.class)
                .optional()
                // The project has been deleted meanwhile.
                .orElse("[]");
    }

    private JdbcClient.StatementSpec matching(String sql, Head head, Filter filter) {
        return jdbc.sql(sql)
                .param("project", head.id())
                .param("wave", filter.wave)
                .param("among", "%," + filter.wave + ",%")
                .param("object", filter.object == null ? "" : StoredJson.write(filter.object));
    }

    /** PostgreSQL's text can't hold a NUL. */
    private static String storable(String text) {
        return text.replace('\0', '?');
    }
}
