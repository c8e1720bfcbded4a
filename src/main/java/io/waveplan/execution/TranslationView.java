package io.waveplan.execution;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.execution.store.Translation;
import io.waveplan.execution.store.Translation.TranslationOrigin;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StoredCatalog;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

        @Schema(description = "Whether the source has changed since, so that it isn't deployed.")
        boolean stale,

        @Schema(description = "Hand edits for other vendors. Each comes back if its vendor is the target again.")
        List<OtherEdit> otherEdits,

        @JsonIgnore boolean mayEdit,
        @JsonIgnore boolean mayActivate) {

    @Schema(name = "OtherEdit", description = "SQL that was written by hand for another vendor.")
    public record OtherEdit(
            @Schema(description = "The vendor.", example = "snowflake")
            String target,

            @Schema(description = "The statements.") String sql,
            @Schema(description = "Who wrote them.") String author,
            @Schema(description = "When.") Instant madeAt) {}

    static TranslationView of(ProjectSnapshot snapshot, int unit, Map<String, Translation> byVendor) {
        ProjectSettings settings = snapshot.header().settings();
        StoredCatalog.ObjectTexts texts =
                requireNonNull(snapshot.storedCatalog()).textsOf(unit).forTarget(settings.target());
        String id = snapshot.project().catalog().id(unit);
        String source = texts.sourceSql();
        boolean converts = settings.needsConversion();
        boolean etl = snapshot.project().catalog().route(unit) == TaskRoute.ETL;
        boolean deployed = snapshot.project().status().isDeployed(unit);
        boolean mayEdit = !etl && !deployed;
        boolean mayActivate = etl && deployed;
        String vendor = Objects.toString(settings.target(), "");
        List<OtherEdit> others = byVendor.entrySet().stream()
                .filter(other ->
                        !other.getKey().equals(vendor) && other.getValue().origin() == TranslationOrigin.HAND)
                .map(other -> new OtherEdit(
                        other.getKey(),
                        other.getValue().sql(),
                        other.getValue().author(),
                        other.getValue().madeAt()))
                .toList();
        Translation made = byVendor.get(vendor);
        if (made == null || !(converts || deployed || made.origin() == TranslationOrigin.HAND)) {
            String given = texts.convertedSql() == null && !converts ? source : texts.convertedSql();
            return new TranslationView(id, source, given, null, null, null, false, others, mayEdit, mayActivate);
        }
        return new TranslationView(
                id,
                source,
                made.sql(),
                made.origin(),
                made.author(),
                made.madeAt(),
                !made.isCurrent(source, true),
                others,
                mayEdit,
                mayActivate);
    }
}
