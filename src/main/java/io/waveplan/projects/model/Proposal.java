package io.waveplan.projects.model;

import io.waveplan.analysis.PlanWords;
import io.waveplan.planning.Plan;
import io.waveplan.planning.PlanOptions;
import io.waveplan.planning.Planner;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The planner's waves for the objects that nobody has settled. It is made before the project is locked.
 *
 * @param planned the objects that it is for
 */
public record Proposal(Catalog catalog, BitSet planned, List<Batch> waves, PlanOptions options, List<String> warnings) {
    record Batch(Wave.Generated what, IntList units) {}

    public static Proposal of(Project project, PlanOptions options) {
        Catalog catalog = project.catalog();
        BitSet planned = unsettled(project);
        if (planned.isEmpty()) {
            return new Proposal(catalog, planned, List.of(), options, List.of());
        }
        Plan plan = Planner.plan(catalog.estateOf(planned), options);
        PlanWords words = PlanWords.of(plan);
        int[] unitOf = Catalog.plannedUnits(plan.graph().estate());
        List<Batch> waves = new ArrayList<>();
        for (Plan.Wave wave : plan.waves()) {
            waves.add(new Batch(
                    new Wave.Generated(wave.kind(), words.waveNames().get(waves.size())),
                    IntArrayList.toList(wave.objects().intStream().map(object -> unitOf[object]))));
        }
        return new Proposal(catalog, planned, waves, options, words.warnings());
    }

    /** Whether it still fits a project that may have changed meanwhile. Most progress leaves it fit. */
    public boolean fits(Project project) {
        return catalog.equals(project.catalog()) && planned.equals(unsettled(project));
    }

    /** What is in scope, and neither debt nor a member of an approved, frozen or hand-made wave. */
    private static BitSet unsettled(Project project) {
        Standing standing = project.standing();
        BitSet units = new BitSet();
        IntStream drafts = project.waves().values().stream()
                .filter(wave -> wave.isDraft() && wave.generated() != null)
                .mapToInt(Wave::number);
        IntStream.concat(IntStream.of(Wave.NONE), drafts)
                .flatMap(standing::membersOf)
                .filter(unit -> standing.isInScope(unit) && !standing.isDebt(unit))
                .forEach(units::set);
        return units;
    }
}
