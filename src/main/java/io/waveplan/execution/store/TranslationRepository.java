package io.waveplan.execution.store;

import io.waveplan.database.target.Loss;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The translations of projects' objects. They outlive reloads, by the object's id. */
@Repository
public class TranslationRepository {
    private final JdbcClient jdbc;

    TranslationRepository(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Translation> find(String projectId, String objectId) {
        return jdbc.sql("select * from translations where project_id = ? and object_id = ?")
                .params(projectId, objectId)
                .query((row, number) -> new Translation(
                        row.getString("statements"),
                        CamelCaseEnum.named(Translation.TranslationOrigin.class, row.getString("origin"))
                                .orElseThrow(),
                        row.getString("author"),
                        Instant.ofEpochMilli(row.getLong("made_at")),
                        row.getString("source_digest"),
                        row.getInt("heals"),
                        lossesOf(row.getString("losses"))))
                .optional();
    }

    /** The objects that have one. */
    public List<String> idsIn(String projectId) {
        return jdbc.sql("select object_id from translations where project_id = ?")
                .param(projectId)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Only another hand edit replaces a hand edit, even one that was made a moment ago. */
    public void put(String projectId, String objectId, Translation translation) {
        jdbc.sql("""
                        insert into translations (project_id, object_id, statements, origin, author, made_at, source_digest, heals, losses)
                        values (?, ?, ?, ?, ?, ?, ?, ?, ?)
                        on conflict (project_id, object_id) do update set statements = excluded.statements,
                            origin = excluded.origin, author = excluded.author, made_at = excluded.made_at,
                            source_digest = excluded.source_digest, heals = excluded.heals, losses = coalesce(excluded.losses, translations.losses)
                        where translations.origin <> 'hand' or excluded.origin = 'hand'""")
                .params(
                        projectId,
                        objectId,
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
    public void resetRetranslations(String projectId, String objectId) {
        jdbc.sql("update translations set heals = 0 where project_id = ? and object_id = ?")
                .params(projectId, objectId)
                .update();
    }

    public void delete(String projectId, String objectId) {
        jdbc.sql("delete from translations where project_id = ? and object_id = ?")
                .params(projectId, objectId)
                .update();
    }

    private static @Nullable List<Loss> lossesOf(@Nullable String json) {
        return json == null ? null : List.of(JsonMapper.shared().readValue(json, Loss[].class));
    }
}
