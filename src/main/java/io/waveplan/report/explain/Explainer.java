package io.waveplan.report.explain;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.sections.ObjectRef;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Explains the objects of one plan. It is made once, in O(n + m), and then serves many threads. */
public final class Explainer {
    private final Plan plan;
    private final Estate estate;
    private final PlacementExplainer reasons;
    /** Among units, so that a walk can end at one that isn't planned. */
    private final Digraph needs;

    private final Digraph users;

    public Explainer(Plan plan) {
        this.plan = plan;
        this.estate = plan.graph().estate();
        this.reasons = new PlacementExplainer(plan);
        Digraph.Builder edges = new Digraph.Builder(estate.units().size());
        for (int object = 0; object < plan.graph().size(); object++) {
            int unit = plan.graph().unitOf(object);
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (!estate.isIgnored(edge)) {
                    edges.add(unit, estate.target(edge));
                }
            }
        }
        this.needs = edges.build();
        this.users = needs.reversed();
    }

    public Plan plan() {
        return plan;
    }

    /**
     * Explains the unit with that id or name.
     *
     * @throws SteeringException if there is none, or several
     */
    public Explanation explain(String idOrName, PageRequest upstream, PageRequest downstream) {
        int unit = plan.problem().finder().requireOne("object", idOrName);
        int object = plan.graph().objectOf(unit);
        BreadthFirstSearch up = BreadthFirstSearch.from(unit, needs);
        BreadthFirstSearch down = BreadthFirstSearch.from(unit, users);
        List<Explanation.ExplanationReason> found =
                new ArrayList<>(object < 0 ? List.of(notPlanned(unit, down)) : reasons.of(object));
        blocked(up).ifPresent(found::add);
        return new Explanation(
                refTo(unit),
                found,
                object < 0 ? null : reasons.leeway().earliestWave(object) + 1,
                object < 0 ? null : reasons.leeway().latestWave(object) + 1,
                sourceOf(estate.unit(unit)),
                upstream.slice(neighbours(up, (nearer, further) -> estate.relations(nearer, further))),
                downstream.slice(neighbours(down, (nearer, further) -> estate.relations(further, nearer))));
    }

    private Explanation.ExplanationReason notPlanned(int unit, BreadthFirstSearch down) {
        String why = switch (requireNonNull(estate.unit(unit).exclusion())) {
            case MISSING -> "The input refers to it, but doesn't define it.";
            case OUT_OF_SCOPE -> "It is out of scope.";
            case EXCLUDED -> "A pattern of exclude matches it.";
            case TEMP_TABLE -> "It is a temporary table.";
            case BUILT_IN -> "It is part of the database system.";
            default -> "No CREATE stands behind it.";
        };
        String pattern = plan.problem().corrections().excluded().stream()
                .filter(match -> match.members().get(unit))
                .map(PatternMatches::pattern)
                .findFirst()
                .orElse(null);
        return new Explanation.ExplanationReason(
                "notPlanned",
                "%s It is in no wave. Planned objects that need it: %d."
                        .formatted(why, down.found().size()),
                pattern,
                List.of());
    }

    private Optional<Explanation.ExplanationReason> blocked(BreadthFirstSearch up) {
        int[] blockers = up.found()
                .intStream()
                .filter(unit -> estate.unit(unit).exclusion() != null
                        && requireNonNull(estate.unit(unit).exclusion()).blocks())
                .toArray();
        if (blockers.length == 0) {
            return Optional.empty();
        }
        Unit nearest = estate.unit(blockers[0]);
        String others = blockers.length == 1 ? "" : ", and " + (blockers.length - 1) + " more such";
        return Optional.of(new Explanation.ExplanationReason(
                "blocked",
                "It needs %s, which no wave deploys (%s)%s."
                        .formatted(
                                nearest.name().qualified(),
                                requireNonNull(nearest.exclusion()).word(),
                                others),
                null,
                PlacementExplainer.cut(up.pathTo(blockers[0]))
                        .mapToObj(this::refTo)
                        .toList()));
    }

    private List<Explanation.Neighbour> neighbours(
            BreadthFirstSearch search, BiFunction<Integer, Integer, Relations> verbs) {
        IntList found = search.found();
        return LazyList.of(found.size(), at -> {
            int unit = found.getInt(at);
            int nearer = search.previous()[unit];
            return new Explanation.Neighbour(
                    refTo(unit),
                    search.distance()[unit],
                    estate.unit(nearer).id(),
                    verbs.apply(nearer, unit).verbs(),
                    estate.unit(unit).exclusion());
        });
    }

    private ObjectRef refTo(int unit) {
        int object = plan.graph().objectOf(unit);
        return object < 0 ? ObjectRef.of(estate.unit(unit), null) : ObjectRef.of(plan, object);
    }

    private static Explanation.@Nullable ObjectSource sourceOf(Unit unit) {
        Definition definition = unit.definition();
        if (unit.fileName().isEmpty() && definition.sql().isEmpty()) {
            return null;
        }
        return new Explanation.ObjectSource(
                StringUtils.defaultIfEmpty(unit.fileName(), null),
                definition.line() == 0 ? null : definition.line(),
                StringUtils.defaultIfEmpty(definition.sql(), null));
    }
}
