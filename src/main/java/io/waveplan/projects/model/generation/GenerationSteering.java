package io.waveplan.projects.model.generation;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.estate.Unit;
import io.waveplan.intake.ReadOptions;
import io.waveplan.intake.format.ShortList;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.planning.steering.UnitFinder;
import io.waveplan.projects.model.GenerationOptions;
import io.waveplan.projects.model.ObjectGuards;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.DependencyAmendments;
import io.waveplan.projects.model.messages.RefusalReason;
import io.waveplan.projects.model.waves.DraftEdits;
import io.waveplan.projects.model.waves.WaveApprovals;
import io.waveplan.report.analysis.PlanWarnings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The plan options of one generation. Those that change what is planned have to outlive it, or no later check would
 * agree with its waves. So they become changes of the project, and the planner gets only the rest.
 */
public final class GenerationSteering {
    private final GenerationOptions kept;
    private final LargeTables largeTables;
    private final DependencyAmendments earlier;
    private final DependencyAmendments amendments;
    private final BitSet excluded = new BitSet();
    private final SortedMap<Integer, BitSet> pinned = new TreeMap<>();
    private final List<String> warnings = new ArrayList<>();

    /** Finds the objects that the options name. A list of edges that isn't given stays as the project has it. */
    public GenerationSteering(Project project, GivenOptions given, PlanOptions defaults) {
        PlanOptions options = given.over(defaults);

        if (options.splitCycles()) {
            throw new InvalidOptionException("splitCycles", OptionFault.CYCLE_SPLIT_IN_PROJECT);
        }
        given.requireReading(ReadOptions.NONE);
        Catalog catalog = project.catalog();
        this.earlier = project.settings().amendments();
        this.kept = new GenerationOptions(options);
        this.largeTables = options.largeTables();
        this.amendments = new DependencyAmendments(
                given.has("ignoreEdges") ? options.ignoreEdges() : earlier.ignoreEdges(),
                given.has("addEdges") ? options.addEdges() : earlier.addEdges());
        PlanOptions inForce =
                amendments.applyTo(catalog.asRead().estate(), earlier).effectiveSteering();
        PlanWarnings.ofObsoleteSteering(amendments.asOptions(), inForce)
                .forEach(warning -> warnings.add(warning.text()));
        for (PatternMatches match : PatternMatches.all(
                options.exclude(), catalog.estate().units(), unit -> catalog.isObject(catalog.find(unit.id())))) {
            excluded.or(match.members());
            if (match.members().isEmpty()) {
                warnings.add("The pattern '" + match.pattern() + "' matches no object.");
            }
        }
        List<String> leftInScope = excluded.stream()
                .filter(unit -> project.isInScope(unit) && isLockedOrClaimed(project, unit))
                .mapToObj(catalog::name)
                .toList();
        if (!leftInScope.isEmpty()) {
            warnings.add(
                    "exclude leaves in scope what is claimed, or in an approved or frozen wave: %s. A transition can exclude that."
                            .formatted(ShortList.of(leftInScope, 5)));
        }
        UnitFinder finder = new UnitFinder(catalog.estate());
        for (Pin pin : options.pins()) {
            finder.requireOneOrMatches("pins", pin.object())
                    .forEach(pinned.computeIfAbsent(pin.wave(), first -> new BitSet())::set);
        }
    }

    GenerationOptions options() {
        return kept;
    }

    /** Leaves out each pattern whose matches are all in waves that stay, or the planner would take it for a misspelling. */
    PlanOptions forPlanner(Catalog catalog, BitSet planned) {
        List<String> patterns = Stream.concat(
                        kept.options().prioritize().stream(),
                        kept.options().useCases().stream().flatMap(useCase -> useCase.patterns().stream()))
                .toList();
        Set<String> unplanned = PatternMatches.all(patterns, catalog.estate().units(), Unit::isPlanned).stream()
                .filter(match -> !match.members().isEmpty() && !match.members().intersects(planned))
                .map(PatternMatches::pattern)
                .collect(Collectors.toSet());
        return kept.withOnlyPatterns(pattern -> !unplanned.contains(pattern)).with(largeTables);
    }

    /** The amendments that the project had when the options were read. */
    DependencyAmendments earlier() {
        return earlier;
    }

    List<String> warnings() {
        return warnings;
    }

    /** The project with its needs amended, and without the objects that are to be excluded. */
    Project applyScopeAndEdges(Project project) {
        if (excluded.isEmpty() && amendments.equals(project.settings().amendments())) {
            return project;
        }
        Project.Editor next = project.edit().settings(project.settings().with(amendments));
        ObjectProgress.ScopeOverride exclusion =
                new ObjectProgress.ScopeOverride(false, "It matched a pattern of exclude.");
        excluded.stream()
                .filter(unit -> project.isInScope(unit) && !isLockedOrClaimed(project, unit))
                .forEach(unit -> next.set(unit, project.progressOf(unit).with(exclusion)));
        Project after = next.build();
        WaveApprovals.requireApprovalsHold(project, after);
        return after;
    }

    private static boolean isLockedOrClaimed(Project project, int unit) {
        return project.isLocked(unit) || project.progressOf(unit).claim() != null;
    }

    /** Moves the pinned objects among the new drafts, with cascade. */
    Project applyPins(Project generated) {
        Project project = generated;
        for (var pin : pinned.entrySet()) {
            project = DraftEdits.moved(project, pin.getValue(), pin.getKey(), true);
        }
        ObjectGuards guards = new ObjectGuards(project);
        Project.Editor next = project.edit();
        for (var pin : pinned.entrySet()) {
            for (int unit : pin.getValue().stream().toArray()) {
                next.place(unit, pin.getKey(), true);
                if (project.waveOf(unit) != pin.getKey()) {
                    guards.refuse(unit, RefusalReason.PINS_CONFLICT, pin.getKey());
                }
            }
        }
        guards.throwIfRefused();
        return next.build();
    }
}
