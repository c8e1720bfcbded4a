package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.execution.store.Translation;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StoredCatalog;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Its last two components say what an admin may do with the object, for the console. */
@Schema(name = "Translation", description = "An object's SQL in the source, and for the target.")
public record TranslationView(
        @Schema(description = "The object's id.") String id,

        @Schema(description = "Its SQL in the source.", nullable = true) @Nullable
        String sourceSql,

        @Schema(description = "Its SQL for the target: the translation, else what the catalog has.", nullable = true)
        @Nullable
        String sql,

        @Schema(description = "What made the translation; null if there is none.", nullable = true)
        Translation.@Nullable TranslationOrigin origin,

        @Schema(description = "Who made it.", nullable = true) @Nullable
        String author,

        @Schema(description = "When.", nullable = true) @Nullable
        Instant madeAt,

        @Schema(description = "Whether the source has changed since.")
        boolean stale,

        @JsonIgnore boolean mayEdit,
        @JsonIgnore boolean mayActivate) {

    static TranslationView of(ProjectSnapshot snapshot, int unit, Optional<Translation> translation) {
        StoredCatalog.ObjectTexts texts =
                requireNonNull(snapshot.storedCatalog()).textsOf(unit);
        String id = snapshot.project().catalog().id(unit);
        String source = texts.sourceSql();
        String given =
                texts.convertedSql() == null && !snapshot.header().settings().needsConversion()
                        ? source
                        : texts.convertedSql();
        boolean etl = snapshot.project().catalog().route(unit) == TaskRoute.ETL;
        boolean deployed = snapshot.project().status().isDeployed(unit);
        boolean mayEdit = !etl && !deployed;
        boolean mayActivate = etl && deployed;
        return translation
                .map(made -> new TranslationView(
                        id,
                        source,
                        made.sql(),
                        made.origin(),
                        made.author(),
                        made.madeAt(),
                        !made.wasMadeFrom(source),
                        mayEdit,
                        mayActivate))
                .orElseGet(() -> new TranslationView(id, source, given, null, null, null, false, mayEdit, mayActivate));
    }
}
