package io.waveplan.projects.store;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Every change of every project. */
@Repository
public class ProjectHistory {
    /** {@code like} would ignore letter case on SQLite, and the two databases have no other search in common. */
    private static final String MATCHING = " from project_history where project_id = :project"
            + " and (:wave = 0 or wave = :wave or waves like :among)"
            + " and (:object = '' or replace(objects, :object, '') <> objects)";

    /** An entry may name every object, so a page leaves out a longer list, and those are read one at a time. */
    private static final int SHORT_LIST = 4000;

    private static final List<String> PROGRESS = Stream.<CamelCaseEnum>concat(
                    Arrays.stream(Transition.TransitionType.values()).filter(Transition.TransitionType::isProgress),
                    Stream.of(Change.ChangeType.DEFER))
            .map(CamelCaseEnum::word)
            .toList();

    private final JdbcClient jdbc;

    /**
     * One change.
     *
     * @param objects may read the ids from the database
     */
    public record HistoryEntry(
            long version,
            Instant at,
            String actor,
            String action,
            @Nullable Task task,
            String summary,
            int wave,
            Supplier<List<String>> objects) {}

    /**
     * The entries that are wanted.
     *
     * @param wave {@link Wave#NONE} for any
     * @param object an id; null for any
     */
    public record HistoryFilter(int wave, @Nullable String object) {
        public static final HistoryFilter ALL = new HistoryFilter(Wave.NONE, null);
    }

    ProjectHistory(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The newest entries below a version. */
    public List<HistoryEntry> before(long version, ProjectHeader header, HistoryFilter filter, int limit) {
        return matching(
                        "select version, made_at, actor, action, task, summary, wave, case when length(objects) <= "
                                + SHORT_LIST + " then objects end as objects" + MATCHING
                                + " and version < :version order by version desc limit :limit",
                        header,
                        filter)
                .param("version", version)
                .param("limit", limit)
                .query((row, number) -> new HistoryEntry(
                        row.getLong("version"),
                        Instant.ofEpochMilli(row.getLong("made_at")),
                        row.getString("actor"),
                        row.getString("action"),
                        CamelCaseEnum.named(Task.class, StringUtils.defaultString(row.getString("task")))
                                .orElse(null),
                        row.getString("summary"),
                        row.getInt("wave"),
                        objectsOf(header, row.getLong("version"), row.getString("objects"))))
                .list();
    }

    /** The version of the last change that was more than progress; 0 if the project has been deleted meanwhile. */
    public long lastDecision(ProjectHeader header) {
        return jdbc.sql("select version from project_history where project_id = :project and version <= :version"
                        + " and action not in (:progress) order by version desc limit 1")
                .param("project", header.id())
                .param("version", header.version())
                .param("progress", PROGRESS)
                .query(Long.class)
                .optional()
                .orElse(0L);
    }

    public long count(ProjectHeader header, HistoryFilter filter) {
        return matching("select count(*)" + MATCHING, header, filter)
                .query(Long.class)
                .single();
    }

    void add(ProjectHeader header, Actor actor, Change.HistoryEvent event, IntStream waves) {
        jdbc.sql(
                        "insert into project_history (project_id, version, made_at, actor, action, summary, wave, waves, objects, task)"
                                + " values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(header.id(), header.version(), actor.now().toEpochMilli(), storable(actor.name()))
                .params(
                        event.action().word(),
                        storable(event.summary()),
                        event.wave(),
                        waves.mapToObj(String::valueOf).collect(Collectors.joining(",", ",", ",")),
                        StoredJson.write(event.objects()))
                .param(event.task() == null ? null : event.task().word())
                .update();
    }

    private Supplier<List<String>> objectsOf(ProjectHeader header, long version, @Nullable String known) {
        return () -> List.of(StoredJson.read(known != null ? known : longList(header, version), String[].class));
    }

    private String longList(ProjectHeader header, long version) {
        return jdbc.sql("select objects from project_history where project_id = ? and version = ?")
                .params(header.id(), version)
                .query(String.class)
                .optional()
                // The project has been deleted meanwhile.
                .orElse("[]");
    }

    private JdbcClient.StatementSpec matching(String sql, ProjectHeader header, HistoryFilter filter) {
        return jdbc.sql(sql)
                .param("project", header.id())
                .param("wave", filter.wave)
                .param("among", "%," + filter.wave + ",%")
                .param("object", filter.object == null ? "" : StoredJson.write(filter.object));
    }

    /** PostgreSQL's text can't hold a NUL. */
    private static String storable(String text) {
        return text.replace('\0', '?');
    }
}
