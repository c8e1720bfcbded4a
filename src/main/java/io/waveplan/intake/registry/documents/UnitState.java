package io.waveplan.intake.registry.documents;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.JsonNode.OverwriteMode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What Waveplan knows of a unit that a registry document has fields for.
 *
 * @param wave its wave, from 1; null takes it out of any
 * @param rank its place in the deployment order of its wave, from 1
 * @param inScope null leaves the scope as it is
 * @param steps those that are left out stay as they are
 */
public record UnitState(
        @Nullable Integer wave,
        @Nullable Integer rank,
        @Nullable Boolean inScope,
        Map<RegistryStep, TimedStatus> steps) {

    /** A status, and when it was reached. */
    public record TimedStatus(StepStatus status, Instant at) {}

    public UnitState {
        steps = Map.copyOf(steps);
    }

    public static UnitState placed(int wave, int rank) {
        return new UnitState(wave, rank, null, Map.of());
    }

    /**
     * Puts this state into a document, for people and filters to read. No status moves backwards. Beyond what
     * write-back puts there, every step shows on the root, so that one path serves all kinds of unit.
     */
    public void putInto(ObjectNode document) {
        put(document, true);
    }

    /** Puts this state into a document as far as SCAI allows it. */
    public void recordIn(ObjectNode document) {
        put(document, false);
    }

    /** Whether it has a deployment that a document lacks, and for which SCAI allows no field there. */
    public boolean hasDeploymentBeyond(JsonNode recorded) {
        TimedStatus mark = steps.get(RegistryStep.DEPLOY);
        return mark != null
                && RegistryStep.DEPLOY.partsOf(recorded).isEmpty()
                && !RegistryStep.DEPLOY.isWrittenOnRootOf(recorded)
                && mark.status.isFurtherThan(RegistryStep.DEPLOY.statusIn(recorded));
    }

    private void put(ObjectNode document, boolean everyField) {
        if (inScope != null
                && (everyField || inScope != document.path("inScope").booleanValue(true))) {
            document.put("inScope", inScope);
        }
        if (UnitKind.of(document) == UnitKind.PARAMETERIZED_REFERENCE) {
            return;
        }
        putPlanning(document, "wave", wave);
        putPlanning(document, "waveRank", wave == null ? null : rank);
        steps.forEach((step, mark) -> {
            if (step.statusIn(document).isFurtherThan(mark.status)) {
                return;
            }
            step.partsOf(document).forEach(part -> advance(part, step, mark));
            if (everyField || step.isWrittenOnRootOf(document)) {
                advance(document, step, mark);
            }
        });
    }

    private static void putPlanning(ObjectNode document, String key, @Nullable Integer value) {
        if (value != null) {
            document.withObjectProperty("planning").put(key, value);
        } else if (document.get("planning") instanceof ObjectNode planning && planning.hasNonNull(key)) {
            planning.remove(key);
        }
    }

    private static void advance(JsonNode holder, RegistryStep step, TimedStatus mark) {
        JsonNode field = holder.at(step.field());
        // A word that we don't know gives way to completion alone.
        StepStatus recorded = StepStatus.in(field).orElse(StepStatus.EXCLUDED);
        boolean level = mark.status != recorded && !recorded.isFurtherThan(mark.status);
        if (mark.status.isFurtherThan(recorded) || (level && !isNewer(field, mark.at))) {
            holder.withObject(step.field(), OverwriteMode.NULLS, false)
                    .put("status", mark.status.word())
                    .put("updatedAt", mark.at.truncatedTo(ChronoUnit.SECONDS).toString());
        }
    }

    private static boolean isNewer(JsonNode field, Instant time) {
        try {
            return OffsetDateTime.parse(field.path("updatedAt").asString(""))
                    .toInstant()
                    .isAfter(time);
        } catch (DateTimeParseException e) {
            return false;
        }
    }
}
