package io.waveplan.planning;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.graph.MaskSubgraph;
import org.jgrapht.graph.SimpleDirectedGraph;
import org.jgrapht.traverse.BreadthFirstIterator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Holds the rules on seeded random estates, with JGraphT and plain search as the oracle. */
class RulesPropertyTest {
    private static final List<String> TYPES = List.of("table", "view", "function", "procedure");

    private final Graph<String, DefaultEdge> needs = new SimpleDirectedGraph<>(DefaultEdge.class);
    private final Map<String, String> types = new HashMap<>();
    private final Map<String, Integer> waveOf = new HashMap<>();
    private final Map<String, Set<String>> componentOf = new HashMap<>();
    private final List<List<String>> waves = new ArrayList<>();
    private final List<String> order = new ArrayList<>();
    private final Set<String> first = new HashSet<>();
    private PlanOptions options;
    private JsonNode plan;

    static IntStream seeds() {
        return IntStream.range(0, 300);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyRuleHolds(int seed) {
        Random random = new Random(seed * 7919L);
        TestEstate estate = randomEstate(random);
        int maxSize = 1 + random.nextInt(20);
        List<String> patterns = random.nextBoolean() ? List.of("o" + random.nextInt(10) + "*") : List.of();
        options = Plans.options(1 + random.nextInt(maxSize), maxSize, patterns, Ordering.values()[seed % 3]);
        plan = estate.plan(options);
        readPlan(patterns);

        assertThat(order).containsExactlyInAnyOrderElementsOf(needs.vertexSet());
        assertThat(order.subList(0, first.size())).containsExactlyInAnyOrderElementsOf(first);
        assertOrderedWithOnlyForcedEdgesDeferred();
        assertLoopsAreShortest();
        assertSized();
        assertCounted();
        Collections.shuffle(estate.entries(), random);
        assertThat(Plans.content(estate.plan(options))).isEqualTo(Plans.content(plan));
    }

    private TestEstate randomEstate(Random random) {
        int size = 1 + random.nextInt(120);
        double backwards = List.of(0.0, 0.03, 0.1, 0.5).get(random.nextInt(4));
        IntStream.range(0, size).forEach(object -> needs.addVertex("o" + object));
        TestEstate estate = TestEstate.estate();
        for (int object = 0; object < size; object++) {
            String id = "o" + object;
            types.put(id, TYPES.get(random.nextInt(TYPES.size())));
            estate.unit(types.get(id), id);
            for (int left = random.nextInt(4); left > 0; left--) {
                int step = random.nextInt(12) * (random.nextDouble() < backwards ? 1 : -1);
                String needed = "o" + Math.max(0, Math.min(size - 1, object + step));
                estate.needs(needed);
                if (!needed.equals(id)) {
                    needs.addEdge(id, needed);
                }
            }
        }
        return estate;
    }

    private void readPlan(List<String> patterns) {
        for (JsonNode wave : plan.get("partitions")) {
            waves.add(Plans.strings(wave.get("deploymentOrder")));
            waves.get(waves.size() - 1).forEach(id -> waveOf.put(id, waves.size()));
        }
        waves.forEach(order::addAll);
        new KosarajuStrongConnectivityInspector<>(needs)
                .stronglyConnectedSets()
                .forEach(set -> set.forEach(id -> componentOf.put(id, set)));
        patterns.forEach(pattern -> needs.vertexSet().stream()
                .filter(id -> id.startsWith(pattern.replace("*", "")))
                .forEach(id -> first.addAll(reach(needs, id))));
    }

    private void assertOrderedWithOnlyForcedEdgesDeferred() {
        Predicate<DefaultEdge> unmet =
                edge -> order.indexOf(needs.getEdgeTarget(edge)) > order.indexOf(needs.getEdgeSource(edge));
        List<String> deferred = new ArrayList<>();
        for (DefaultEdge edge : needs.edgeSet().stream().filter(unmet).toList()) {
            String dependent = needs.getEdgeSource(edge);
            boolean viewsOnly = types.get(dependent).equals("view");
            var met = new MaskSubgraph<>(
                    needs,
                    id -> false,
                    other -> unmet.test(other)
                            || (viewsOnly
                                    && !types.get(needs.getEdgeSource(other)).equals("view")));
            assertThat(reach(met, needs.getEdgeTarget(edge))).contains(dependent);
            deferred.add(dependent + " -> " + needs.getEdgeTarget(edge));
        }
        assertThatPlan(plan).defers(deferred.toArray(String[]::new));
        componentOf.forEach((id, component) ->
                assertThat(component).allMatch(other -> waveOf.get(other).equals(waveOf.get(id))));
    }

    private void assertLoopsAreShortest() {
        for (JsonNode cycle : plan.get("cycles")) {
            List<String> loop = Plans.strings(cycle.get("shortestLoop"));
            Set<String> members = componentOf.get(loop.get(0));
            int girth = members.stream()
                    .flatMap(id -> Graphs.successorListOf(needs, id).stream()
                            .filter(members::contains)
                            .map(needed -> BFSShortestPath.findPathBetween(needs, needed, id)))
                    .mapToInt(path -> path.getLength() + 1)
                    .min()
                    .orElseThrow();
            assertThat(Plans.strings(cycle.get("nodes"))).containsExactlyInAnyOrderElementsOf(members);
            assertThat(loop).hasSize(girth);
            assertThat(IntStream.range(0, girth))
                    .allMatch(at -> needs.containsEdge(loop.get(at), loop.get((at + 1) % girth)));
        }
    }

    private void assertSized() {
        Map<String, List<List<String>>> wavesByGroup = new HashMap<>();
        for (int index = 0; index < waves.size(); index++) {
            List<String> wave = waves.get(index);
            boolean inRange = wave.size() >= options.minSize() && wave.size() <= options.maxSize();
            assertThat(plan.get("partitions").get(index).get("sizeNote").isNull())
                    .isEqualTo(inRange);
            assertThat(wave.size() <= options.maxSize()
                            || componentOf.get(wave.get(0)).size() == wave.size())
                    .isTrue();
            assertThat(wave.stream().map(this::group).distinct()).hasSize(1);
            wavesByGroup
                    .computeIfAbsent(group(wave.get(0)), unused -> new ArrayList<>())
                    .add(wave);
        }
        wavesByGroup
                .values()
                .forEach(group -> assertThat(group.stream().mapToInt(this::cost).sum())
                        .isEqualTo(
                                leastCost(group.stream().flatMap(List::stream).toList())));
    }

    /** Objects of different groups never share a wave. */
    private String group(String id) {
        if (options.ordering() == Ordering.DEPENDENCY || first.contains(id)) {
            return "";
        }
        if (options.ordering() == Ordering.LEVEL) {
            return Plans.object(plan, id).get("rank") + "/"
                    + (componentOf.get(id).size() > 1);
        }
        return "phase "
                + reach(new EdgeReversedGraph<>(needs), id).stream()
                        .mapToInt(dependent -> TYPES.indexOf(types.get(dependent)))
                        .min();
    }

    private int cost(List<String> wave) {
        boolean level = options.ordering() == Ordering.LEVEL;
        return (level || first.contains(wave.get(0)) ? 1000 : 0) + (!level && wave.size() < options.minSize() ? 1 : 0);
    }

    private int leastCost(List<String> objects) {
        int[] least = new int[objects.size() + 1];
        for (int end = 1; end <= objects.size(); end++) {
            least[end] = Integer.MAX_VALUE / 2;
            Set<String> lastComponent = componentOf.get(objects.get(end - 1));
            if (end < objects.size() && lastComponent.contains(objects.get(end))) {
                continue;
            }
            for (int start = Math.max(0, end - Math.max(options.maxSize(), lastComponent.size()));
                    start < end;
                    start++) {
                least[end] = Math.min(least[end], least[start] + cost(objects.subList(start, end)));
            }
        }
        return least[objects.size()];
    }

    private void assertCounted() {
        assertThat(plan.at("/graphSummary/connectivity/weaklyConnectedCodeUnits")
                        .asInt())
                .isEqualTo(new ConnectivityInspector<>(needs).connectedSets().size());
        for (JsonNode object : plan.get("objects")) {
            String id = object.get("id").asString();
            int highestBelow = componentOf.get(id).stream()
                    .flatMap(member -> Graphs.successorListOf(needs, member).stream())
                    .filter(needed -> !componentOf.get(id).contains(needed))
                    .mapToInt(needed -> Plans.object(plan, needed).get("rank").asInt())
                    .max()
                    .orElse(0);
            assertThat(object.get("rank").asInt()).isEqualTo(highestBelow + 1);
            assertThat(object.get("totalDependencies").asInt())
                    .isEqualTo(reach(needs, id).size() - 1);
            assertThat(object.get("totalDependents").asInt())
                    .isEqualTo(reach(new EdgeReversedGraph<>(needs), id).size() - 1);
        }
    }

    private static Set<String> reach(Graph<String, DefaultEdge> graph, String start) {
        Set<String> reached = new HashSet<>();
        new BreadthFirstIterator<>(graph, start).forEachRemaining(reached::add);
        return reached;
    }
}
