package io.waveplan.waves;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.http.ApiException;
import jakarta.validation.constraints.Positive;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;
import org.springframework.validation.annotation.Validated;

/** The most that one input, and all runs together, may come to. The defaults are in application.yaml, and for inputs in {@link InputLimits}. */
@Validated
@ConfigurationProperties("waveplan.limits")
public record LimitSettings(
        @Nullable DataSize unpackedSize,
        @Nullable DataSize entrySize,
        @Positive @Nullable Integer valueLength,
        @Positive @Nullable Integer archiveDepth,
        @Positive @Nullable Integer jsonDepth,
        @Positive @Nullable Integer objects,
        @Positive @Nullable Integer edges,
        @Positive int patterns,
        @Positive int patternLength,
        @Positive int queuedRuns,
        @Positive int largeRuns) {

    public InputLimits inputLimits() {
        InputLimits defaults = InputLimits.DEFAULT;
        return new InputLimits(
                bytesOr(unpackedSize, defaults.unpackedBytes()),
                requireNonNullElse(archiveDepth, defaults.archiveDepth()),
                requireNonNullElse(objects, defaults.units()),
                requireNonNullElse(edges, defaults.edges()),
                new InputLimits.EntryLimits(
                        bytesOr(entrySize, defaults.entry().bytes()),
                        requireNonNullElse(valueLength, defaults.entry().valueLength()),
                        requireNonNullElse(jsonDepth, defaults.entry().jsonDepth())),
                defaults.meter());
    }

    /** Refuses options that have too many patterns in any list. */
    public void check(PlanOptions options) {
        options.patternsByOption().forEach(this::checkPatterns);
    }

    /** Refuses patterns whose matching would cost more than a bounded time for each object. */
    public void checkPatterns(String field, List<String> given) {
        if (given.size() > patterns) {
            throw ApiException.ofField(
                    PlanProblem.LIMIT_EXCEEDED,
                    field,
                    "%s holds %d patterns, and the limit is %d (waveplan.limits.patterns). Join some with *.",
                    field,
                    given.size(),
                    patterns);
        }
        if (given.stream().anyMatch(pattern -> pattern.length() > patternLength)) {
            throw ApiException.ofField(
                    PlanProblem.LIMIT_EXCEEDED,
                    field,
                    "%s holds a pattern of more than %d characters (waveplan.limits.pattern-length). Shorten it with *.",
                    field,
                    patternLength);
        }
    }

    private static long bytesOr(@Nullable DataSize size, long defaults) {
        return size == null ? defaults : size.toBytes();
    }
}
