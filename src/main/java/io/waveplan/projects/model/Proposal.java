package io.waveplan.projects.model;

import io.waveplan.planning.Plan;
import io.waveplan.planning.PlanOptions;
import io.waveplan.planning.Planner;
import io.waveplan.report.analysis.PlanDescription;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The planner's waves for the objects that nobody has settled. It is made before the project is locked.
 *
 * @param planned the objects that it is for
 */
public record Proposal(
        Catalog catalog, BitSet planned, List<Batch> waves, Directions directions, List<String> warnings) {
    record Batch(Wave.Generated what, IntList units) {}

    public static Proposal of(Project project, Directions directions) {
        Project narrowed = directions.narrow(project);
        Catalog catalog = narrowed.catalog();
        BitSet planned = unsettled(narrowed);
        if (planned.isEmpty()) {
            return new Proposal(catalog, planned, List.of(), directions, directions.warnings());
        }
        Plan plan = Planner.plan(catalog.estateOf(planned), directions.forPlanner(catalog, planned));
        PlanDescription words = PlanDescription.of(plan);
        List<Batch> waves = new ArrayList<>();
        for (Plan.Wave wave : plan.waves()) {
            PlanDescription.WaveSubject subject = words.subjects().get(waves.size());
            waves.add(new Batch(
                    new Wave.Generated(wave.kind(), subject.useCase(), subject.centralObjectId(), null),
                    IntArrayList.toList(wave.objects().intStream().map(plan.graph()::unitOf))));
        }
        List<String> warnings = Stream.concat(directions.warnings().stream(), words.warnings().stream())
                .toList();
        return new Proposal(catalog, planned, waves, directions, warnings);
    }

    /** Whether it still fits a project that may have changed meanwhile. Most progress leaves it fit. */
    public boolean fits(Project project) {
        if (!project.charter().amendments().equals(directions.earlier())) {
            return false;
        }
        Project narrowed = directions.narrow(project);
        return catalog.asRead().equals(narrowed.catalog().asRead()) && planned.equals(unsettled(narrowed));
    }

    PlanOptions options() {
        return directions.recipe().options();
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
