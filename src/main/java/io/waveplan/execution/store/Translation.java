package io.waveplan.execution.store;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.Loss;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * An object's SQL for the target, where it was made here and not by the catalog's converter.
 *
 * @param sourceDigest that of the source's SQL at the time
 * @param retranslations how often it has been made again for the present try at deploying it
 * @param losses what a type mapping leaves behind, or the one that a hand edit has replaced; null if none is recorded
 */
public record Translation(
        String sql,
        TranslationOrigin origin,
        String author,
        Instant madeAt,
        String sourceDigest,
        int retranslations,
        @Nullable List<Loss> losses) {
    @Schema(name = "TranslationOrigin")
    public enum TranslationOrigin implements CamelCaseEnum {
        TRANSLATOR,
        TYPE_MAPPING,
        HAND
    }

    public static Translation of(
            String sql,
            TranslationOrigin origin,
            String author,
            Instant now,
            @Nullable String sourceSql,
            int retranslations) {
        return new Translation(
                sql, origin, author, now.truncatedTo(ChronoUnit.MILLIS), digestOf(sourceSql), retranslations, null);
    }

    public Translation withLosses(List<Loss> found) {
        return new Translation(sql, origin, author, madeAt, sourceDigest, retranslations, found);
    }

    public Basis basis() {
        return new Basis(origin, sourceDigest);
    }

    /** All that decides whether a translation may be deployed. */
    public record Basis(TranslationOrigin origin, String sourceDigest) {
        /** A later catalog may have changed its source. Where nothing needs converting, only a hand edit comes before the source's own SQL. */
        public boolean isCurrent(String digestNow, boolean converts) {
            return sourceDigest.equals(digestNow) && (converts || origin == TranslationOrigin.HAND);
        }
    }

    public boolean isCurrent(@Nullable String sourceSql, boolean converts) {
        return basis().isCurrent(digestOf(sourceSql), converts);
    }

    public static String digestOf(@Nullable String sql) {
        return DigestUtils.sha256Hex(Objects.toString(sql, ""));
    }
}
