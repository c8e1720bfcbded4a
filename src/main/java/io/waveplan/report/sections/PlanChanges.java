package io.waveplan.report.sections;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.compare.PlanDiff;
import io.waveplan.report.compare.WaveMatcher;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "How a plan differs from an earlier one. Two waves are the same if they have one key or, failing that, share most objects. A new number is no move.")
public record PlanChanges(
        @Schema(description = "The earlier plan's run, or its file.", example = OpenApiExamples.RUN_ID)
        String against,

        ChangeCounts summary,

        @Schema(description = "The objects that only this plan has.")
        List<ObjectRef> added,

        @Schema(description = "The objects that only the earlier plan has, with their waves there.")
        List<ObjectRef> removed,

        @Schema(description = "The objects that are in another wave, in deployment order.")
        List<MovedObject> moved) {

    @Schema(name = "ChangeCounts", description = "The changes in figures.")
    public record ChangeCounts(
            @Schema(description = "New objects.", example = "200")
            int added,

            @Schema(description = "Objects that are no longer planned.", example = "3")
            int removed,

            @Schema(description = "Objects in another wave.", example = "12")
            int moved,

            @Schema(description = "Objects that have stayed in their wave.", example = "19985")
            int unchanged,

            @Schema(description = "Waves with a new key.", example = "2")
            int wavesAdded,

            @Schema(description = "Keys that no wave has any more.", example = "0")
            int wavesRemoved) {}

    @Schema(name = "ObjectMove", description = "An object in another wave, and what keeps it out of its old one.")
    public record MovedObject(
            @Schema(description = "Its id.", example = OpenApiExamples.UNIT_ID)
            String id,

            @Schema(description = "Its name.", example = OpenApiExamples.NAME)
            String name,

            @Schema(description = "Its wave in the earlier plan.", example = "2")
            int fromWave,

            @Schema(description = "Its wave in this plan.", example = "4")
            int toWave,

            @Schema(
                    description =
                            "`needs`, `neededBy`, `cycle`, `size`, `pin`, `priority`, `useCase`, `helpers`, `ordering` or `minSize`;"
                                    + " `regrouped` if no rule keeps it out.",
                    example = "needs")
            String reason,

            @Schema(description = "The reason in words.", example = "It needs Retail.sales.Order, which is in wave 4.")
            String detail,

            @Schema(
                    description = "The id of the other object that the reason names.",
                    example = OpenApiExamples.OTHER_UNIT_ID,
                    nullable = true)
            @Nullable
            String cause) {}

    /** Compares a plan that was restored, and so has all its keys, with an earlier one. */
    public static PlanChanges of(EarlierPlan earlier, Plan plan) {
        return of(
                earlier, plan, plan.waves().stream().map(Plan.PlannedWave::key).toList());
    }

    public static PlanChanges of(EarlierPlan earlier, Plan plan, List<String> keys) {
        WaveAssignment assignment = paired(WaveAssignment.of(earlier.baseline(), plan.graph()), plan, keys);
        IntList added = new IntArrayList();
        IntList moved = new IntArrayList();
        for (int object : plan.order()) {
            int was = assignment.waveOf()[object];
            if (was == WaveAssignment.NONE) {
                added.add(object);
            } else if (!assignment.keys().get(was).equals(keys.get(plan.waveOf(object)))) {
                moved.add(object);
            }
        }
        int kept = plan.graph().size() - added.size();
        List<ObjectRef> removed = removed(earlier, plan, kept);
        int sharedKeys = (int)
                keys.stream().filter(Set.copyOf(assignment.keys())::contains).count();
        PlanDiff reasons = moved.isEmpty() ? null : new PlanDiff(plan, keys, assignment, earlier);
        return new PlanChanges(
                earlier.id(),
                new ChangeCounts(
                        added.size(),
                        removed.size(),
                        moved.size(),
                        kept - moved.size(),
                        keys.size() - sharedKeys,
                        assignment.keys().size() - sharedKeys),
                LazyList.of(added.size(), at -> ObjectRef.of(plan, added.getInt(at))),
                removed,
                LazyList.of(moved.size(), at -> requireNonNull(reasons).of(moved.getInt(at))));
    }

    /** Waves that lack a namesake in the other plan are paired by what they share, and count as one. */
    private static WaveAssignment paired(WaveAssignment earlier, Plan plan, List<String> keys) {
        Set<String> shared = new HashSet<>(keys);
        shared.retainAll(Set.copyOf(earlier.keys()));
        WaveMatcher overlaps = new WaveMatcher();
        for (int object = 0; object < plan.graph().size(); object++) {
            int was = earlier.waveOf()[object];
            if (was != WaveAssignment.NONE
                    && !shared.contains(earlier.keys().get(was))
                    && !shared.contains(keys.get(plan.waveOf(object)))) {
                overlaps.add(was, plan.waveOf(object));
            }
        }
        List<String> renamed = new ArrayList<>(earlier.keys());
        overlaps.partners().forEach((was, wave) -> renamed.set(was, keys.get(wave)));
        return new WaveAssignment(renamed, earlier.waveOf(), earlier.positionOf());
    }

    private static List<ObjectRef> removed(EarlierPlan earlier, Plan plan, int kept) {
        if (earlier.waves().stream().mapToInt(wave -> wave.ids().size()).sum() == kept) {
            return List.of();
        }
        Set<String> ids = earlier.waves().stream()
                .flatMap(wave -> wave.ids().stream())
                .collect(Collectors.toCollection(HashSet::new));
        plan.graph().objects().forEach(unit -> ids.remove(unit.id()));
        return earlier.objectLookup().apply(ids);
    }
}
