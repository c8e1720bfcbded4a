package io.waveplan.report.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.waveplan.estate.Estate;
import io.waveplan.planning.Planner;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.WaveLabels;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.PlannedObject;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The waves of an earlier plan, without its estate.
 *
 * @param id its run, or the file of a plan that was made elsewhere
 * @param numbers each wave's number as that plan has it
 * @param options null if they aren't known
 * @param objectLookup looks up some of its objects by id. It is asked only for those that the estate no longer holds
 */
public record EarlierPlan(
        String id,
        List<Baseline.BaselineWave> waves,
        IntList numbers,
        @Nullable PlanOptions options,
        Function<Set<String>, List<ObjectRef>> objectLookup) {

    public static EarlierPlan of(String id, PlanSections plan) {
        List<Baseline.BaselineWave> waves = new ArrayList<>();
        // SCAI's plans have no keys.
        plan.forEach(
                Partition.class,
                wave -> waves.add(new Baseline.BaselineWave(
                        requireNonNullElseGet(wave.key(), () -> WaveLabels.keyOf(id + wave.partitionNumber())),
                        wave.deploymentOrder())));
        return new EarlierPlan(
                id,
                waves,
                IntArrayList.toList(IntStream.rangeClosed(1, waves.size())),
                plan.metadata().parameters().options(),
                ids -> describe(ids, plan));
    }

    public Baseline baseline() {
        return new Baseline(waves, options);
    }

    /** This plan again, over the estate that it was made from; empty if it doesn't fit that estate. */
    public Optional<Plan> restore(Estate estate) {
        return Planner.restore(estate, requireNonNull(options), waves);
    }

    private static List<ObjectRef> describe(Set<String> ids, PlanSections plan) {
        List<ObjectRef> found = new ArrayList<>();
        plan.visit(PlannedObject.class, object -> {
            if (ids.contains(object.id())) {
                found.add(new ObjectRef(
                        object.id(),
                        requireNonNullElse(object.name(), object.id()),
                        requireNonNullElse(object.category(), "OTHER"),
                        object.partitionNumber()));
            }
            return found.size() < ids.size();
        });
        return found;
    }
}
