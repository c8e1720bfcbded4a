package io.waveplan.projects.model.generation;

import io.waveplan.planning.Planner;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.report.analysis.Message;
import io.waveplan.report.analysis.PlanWarnings;
import io.waveplan.report.analysis.WaveLabels;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The planner's waves for the objects that are in no wave or in a generated draft. It is made before the project is locked.
 *
 * @param planned the objects that it is for
 */
public record PlannerProposal(
        Catalog catalog, BitSet planned, List<ProposedWave> waves, GenerationSteering steering, List<String> warnings) {
    record ProposedWave(Wave.Generated generated, IntList units) {}

    public static PlannerProposal of(Project project, GenerationSteering steering) {
        Project narrowed = steering.applyScopeAndEdges(project);
        Catalog catalog = narrowed.catalog();
        BitSet planned = unitsToPlan(narrowed);
        if (planned.isEmpty()) {
            return new PlannerProposal(catalog, planned, List.of(), steering, steering.warnings());
        }
        Plan plan = Planner.plan(catalog.estateOf(planned, narrowed::isInScope), steering.forPlanner(catalog, planned));
        WaveLabels labels = new WaveLabels(plan, List.of());
        List<ProposedWave> waves = new ArrayList<>();
        for (Plan.PlannedWave wave : plan.waves()) {
            int index = waves.size();
            waves.add(new ProposedWave(
                    new Wave.Generated(
                            wave.kind(),
                            labels.useCase(index),
                            labels.centralObject(index).id(),
                            null),
                    IntArrayList.toList(wave.objects().intStream().map(plan.graph()::unitOf))));
        }
        List<String> warnings = Stream.concat(
                        steering.warnings().stream(),
                        PlanWarnings.of(plan, plan.options()).stream().map(Message::text))
                .toList();
        return new PlannerProposal(catalog, planned, waves, steering, warnings);
    }

    /** Whether it still fits a project that may have changed meanwhile. Most progress leaves it fit. */
    public boolean fits(Project project) {
        if (!project.settings().amendments().equals(steering.earlier())) {
            return false;
        }
        Project narrowed = steering.applyScopeAndEdges(project);
        return catalog.asRead().equals(narrowed.catalog().asRead()) && planned.equals(unitsToPlan(narrowed));
    }

    PlanOptions options() {
        return steering.options().options();
    }

    /** What is in scope, and neither debt nor a member of an approved, frozen or hand-made wave. */
    private static BitSet unitsToPlan(Project project) {
        ProjectStatus status = project.status();
        BitSet units = new BitSet();
        IntStream drafts = project.waves().values().stream()
                .filter(wave -> wave.isDraft() && wave.generated() != null)
                .mapToInt(Wave::number);
        IntStream.concat(IntStream.of(Wave.NONE), drafts)
                .flatMap(status::membersOf)
                .filter(unit -> status.isInScope(unit) && !status.isDebt(unit))
                .forEach(units::set);
        return units;
    }
}
