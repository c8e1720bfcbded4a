package io.waveplan.projects.store;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Repository;

/** The tables of waves and objects. Only what differs between two versions is read or written, under the project's lock. */
@Repository
class WaveAndObjectRows {
    private static final int BATCH = 5000;

    private final JdbcTemplate jdbc;

    WaveAndObjectRows(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Brings a project that is as of an earlier version up to date. */
    void read(ProjectHeader header, long since, Project.Editor project) {
        Set<Integer> numbers = new HashSet<>();
        jdbc.query(
                "select number, case when version > ? then wave end from project_waves where project_id = ?",
                (RowCallbackHandler) row -> {
                    numbers.add(row.getInt(1));
                    String changed = row.getString(2);
                    if (changed != null) {
                        project.put(StoredJson.read(changed, Wave.class));
                    }
                },
                since,
                header.id());
        project.keepWaves(wave -> numbers.contains(wave.number()));
        Map<String, ObjectProgress> shared = new HashMap<>();
        jdbc.query(
                "select unit, wave, by_hand, progress from project_objects where catalog_id = ? and version > ?",
                (RowCallbackHandler) row -> {
                    String progress = row.getString(4);
                    project.place(row.getInt(1), row.getInt(2), row.getBoolean(3));
                    project.set(
                            row.getInt(1),
                            progress == null
                                    ? ObjectProgress.NONE
                                    : shared.computeIfAbsent(
                                            progress, json -> StoredJson.read(json, ObjectProgress.class)));
                },
                requireNonNullElse(header.catalogId(), ""),
                since);
    }

    List<Wave> waves(ProjectHeader header) {
        return jdbc.query(
                "select wave from project_waves where project_id = ?",
                (row, number) -> StoredJson.read(row.getString(1), Wave.class),
                header.id());
    }

    void writeWaves(ProjectHeader header, Project before, Project after) {
        jdbc.batchUpdate(
                "delete from project_waves where project_id = ? and number = ?",
                before.waves().keySet().stream()
                        .filter(number -> !after.waves().containsKey(number))
                        .toList(),
                BATCH,
                (delete, number) -> {
                    delete.setString(1, header.id());
                    delete.setInt(2, number);
                });
        jdbc.batchUpdate(
                "insert into project_waves (project_id, number, version, wave) values (?, ?, ?, ?)"
                        + " on conflict (project_id, number) do update set version = excluded.version, wave = excluded.wave",
                after.waves().values().stream()
                        .filter(wave -> !wave.equals(before.waves().get(wave.number())))
                        .toList(),
                BATCH,
                (insert, wave) -> {
                    insert.setString(1, header.id());
                    insert.setInt(2, wave.number());
                    insert.setLong(3, header.version());
                    insert.setString(4, StoredJson.write(wave));
                });
    }

    /** Takes two projects on the same catalog. */
    void writeObjects(ProjectHeader header, Project before, Project after) {
        Map<ObjectProgress, String> shared = new HashMap<>();
        jdbc.batchUpdate(
                "insert into project_objects (catalog_id, unit, version, wave, by_hand, progress) values (?, ?, ?, ?, ?, ?)"
                        + " on conflict (catalog_id, unit) do update set version = excluded.version, wave = excluded.wave,"
                        + " by_hand = excluded.by_hand, progress = excluded.progress",
                after.changedSince(before).stream().boxed().toList(),
                BATCH,
                (insert, unit) -> {
                    ObjectProgress progress = after.progressOf(unit);
                    insert.setString(1, header.catalogId());
                    insert.setInt(2, unit);
                    insert.setLong(3, header.version());
                    insert.setInt(4, after.waveOf(unit));
                    insert.setBoolean(5, after.isPlacedByHand(unit));
                    insert.setString(
                            6,
                            progress.equals(ObjectProgress.NONE)
                                    ? null
                                    : shared.computeIfAbsent(progress, StoredJson::write));
                });
    }
}
