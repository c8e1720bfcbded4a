package io.waveplan.execution.store;

import io.waveplan.database.target.Loss;
import io.waveplan.database.target.TargetType;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The translations of projects' objects. They outlive reloads, by the object's id, and each target vendor has its own. */
@Repository
public class TranslationRepository {
    private static final String OF_OBJECT = " where project_id = ? and target = ? and object_id = ?";

    private final JdbcClient jdbc;

    /** An object's SQL for one vendor. */
    public record TranslationKey(String projectId, TargetType target, String objectId) {
        List<String> parts() {
            return List.of(projectId, target.id(), objectId);
        }
    }

    TranslationRepository(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Translation> find(TranslationKey key) {
        return jdbc.sql("select * from translations" + OF_OBJECT)
                .params(key.parts())
                .query((row, number) -> toTranslation(row))
                .optional();
    }

    /** An object's translations, by the id of their vendor. */
    public SortedMap<String, Translation> findAll(String projectId, String objectId) {
        SortedMap<String, Translation> found = new TreeMap<>();
        jdbc.sql("select * from translations where project_id = ? and object_id = ?")
                .params(projectId, objectId)
                .query((RowCallbackHandler) row -> found.put(row.getString("target"), toTranslation(row)));
        return found;
    }

    /** What a project's translations for one vendor were made from, by object. */
    public Map<String, Translation.Basis> basesIn(String projectId, TargetType target) {
        Map<String, Translation.Basis> found = new HashMap<>();
        jdbc.sql("select object_id, origin, source_digest from translations where project_id = ? and target = ?")
                .params(projectId, target.id())
                .query((RowCallbackHandler)
                        row -> found.put(row.getString(1), new Translation.Basis(originIn(row), row.getString(3))));
        return found;
    }

    /** Only another hand edit replaces a hand edit, even one that was made a moment ago. */
    public void put(TranslationKey key, Translation translation) {
        jdbc.sql("""
                        insert into translations (project_id, target, object_id, statements, origin, author, made_at, source_digest, heals, losses)
                        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                        on conflict (project_id, target, object_id) do update set statements = excluded.statements,
                            origin = excluded.origin, author = excluded.author, made_at = excluded.made_at,
                            source_digest = excluded.source_digest, heals = excluded.heals, losses = coalesce(excluded.losses, translations.losses)
                        where translations.origin <> 'hand' or excluded.origin = 'hand'""")
                .params(key.parts())
                .params(
                        translation.sql().replace('\0', '?'),
                        translation.origin().word(),
                        translation.author())
                .params(translation.madeAt().toEpochMilli(), translation.sourceDigest(), translation.retranslations())
                .param(
                        translation.losses() == null
                                ? null
                                : JsonMapper.shared().writeValueAsString(translation.losses()))
                .update();
    }

    /** Gives the next try at deploying it all of its retranslations. */
    public void resetRetranslations(TranslationKey key) {
        jdbc.sql("update translations set heals = 0" + OF_OBJECT)
                .params(key.parts())
                .update();
    }

    /** Returns whether there was one. */
    public boolean delete(TranslationKey key) {
        return jdbc.sql("delete from translations" + OF_OBJECT)
                        .params(key.parts())
                        .update()
                > 0;
    }

    private static @Nullable List<Loss> lossesOf(@Nullable String json) {
        return json == null ? null : List.of(JsonMapper.shared().readValue(json, Loss[].class));
    }

    private static Translation toTranslation(ResultSet row) throws SQLException {
        return new Translation(
                row.getString("statements"),
                originIn(row),
                row.getString("author"),
                Instant.ofEpochMilli(row.getLong("made_at")),
                row.getString("source_digest"),
                row.getInt("heals"),
                lossesOf(row.getString("losses")));
    }

    private static Translation.TranslationOrigin originIn(ResultSet row) throws SQLException {
        return CamelCaseEnum.named(Translation.TranslationOrigin.class, row.getString("origin"))
                .orElseThrow();
    }
}
