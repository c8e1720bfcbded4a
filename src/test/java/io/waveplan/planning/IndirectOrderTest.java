package io.waveplan.planning;

import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The needs that give way to cycles, and the order that passes through what isn't planned. */
class IndirectOrderTest {
    private static final String DYNAMIC = Relations.dynamic("CALL");
    private static final List<String> TYPES = List.of("table", "view", "function", "procedure");
    private static final List<String> ORDERINGS = List.of("category", "dependency", "level", "none");

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anOptionalNeedIsMetUnlessItClosesACycle(int seed) {
        Random random = new Random(seed);
        int size = 2 + random.nextInt(30);
        Graph<String, DefaultEdge> kept = new DefaultDirectedGraph<>(DefaultEdge.class);
        List<List<String>> optional = new ArrayList<>();
        TestEstate estate = estate();
        for (int object = 0; object < size; object++) {
            String id = "o" + object;
            estate.unit(TYPES.get(random.nextInt(4)), id);
            for (int needed : random.ints(random.nextInt(4), 0, size).distinct().toArray()) {
                if (needed != object && random.nextBoolean()) {
                    estate.needsBy(DYNAMIC, "o" + needed);
                    optional.add(List.of(id, "o" + needed));
                } else if (needed != object) {
                    estate.needs("o" + needed);
                    Graphs.addEdgeWithVertices(kept, id, "o" + needed);
                }
            }
        }
        long cycles = new KosarajuStrongConnectivityInspector<>(kept)
                .stronglyConnectedSets().stream().filter(set -> set.size() > 1).count();
        String options = "{'minSize': 1, 'maxSize': 5, 'ordering': '%s'}".formatted(ORDERINGS.get(seed % 4));

        JsonNode plan = estate.plan(options);

        List<List<String>> refused = plan.at("/excludedEdges/edges")
                .valueStream()
                .map(edge -> List.of(edge.get("from").asString(), edge.get("to").asString()))
                .toList();
        assertThat(plan.get("cycles")).hasSize((int) cycles);
        assertThat(optional).containsAll(refused);
        for (List<String> need : optional) {
            if (!refused.contains(need)) {
                assertThat(order(plan)).containsSubsequence(need.get(1), need.get(0));
                Graphs.addEdgeWithVertices(kept, need.get(0), need.get(1));
            }
        }
        refused.forEach(need -> assertThat(BFSShortestPath.findPathBetween(kept, need.get(1), need.get(0)))
                .isNotNull());
        Collections.shuffle(estate.entries(), random);
        assertThat(Plans.content(estate.plan(options))).isEqualTo(Plans.content(plan));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatIsNeededThroughExcludedObjectsComesFirst(int seed) {
        Random random = new Random(seed);
        List<String> ids = new ArrayList<>(IntStream.range(0, 30)
                .mapToObj(number -> (number % 3 == 0 ? "x" : "o") + number)
                .toList());
        Collections.shuffle(ids, random);
        Graph<String, DefaultEdge> needs = new DefaultDirectedGraph<>(DefaultEdge.class);
        TestEstate estate = estate().table(ids.get(0));
        for (int object = 1; object < ids.size(); object++) {
            estate.unit(TYPES.get(random.nextInt(4)), ids.get(object));
            for (int needed : random.ints(2, 0, object).toArray()) {
                estate.needs(ids.get(needed));
                Graphs.addEdgeWithVertices(needs, ids.get(object), ids.get(needed));
            }
        }

        List<String> order = order(
                estate.plan("{'minSize': 1, 'maxSize': 4, 'exclude': ['x*'], 'prioritize': ['o1*'], 'ordering': '%s'}"
                        .formatted(ORDERINGS.get(seed % 4))));

        for (int at = 0; at < order.size(); at++) {
            var paths = new BFSShortestPath<>(needs).getPaths(order.get(at));
            assertThat(order.subList(at + 1, order.size())).noneMatch(later -> paths.getPath(later) != null);
        }
    }

    @Test
    void aNeedThatGaveWayStillBelongsToTheUseCase() {
        JsonNode plan = estate().procedure("job")
                .needs("step")
                .procedure("step")
                .needsBy(DYNAMIC, "job")
                .table("other")
                .plan("{'useCases': [{'name': 'U', 'patterns': ['step']}]}");

        assertThat(plan.at("/excludedEdges/byReason/closesCycle").asInt()).isEqualTo(1);
        assertThat(Plans.strings(plan.at("/partitions/0/deploymentOrder"))).containsExactly("step", "job");
    }

    @Test
    void aNeedThatAUserAddsNoLongerGivesWay() {
        JsonNode plan = estate().procedure("job")
                .needs("step")
                .procedure("step")
                .needsBy(DYNAMIC, "job")
                .plan("{'addEdges': [{'from': 'step', 'to': 'job'}]}");

        assertThat(plan.get("cycles")).hasSize(1);
    }

    @Test
    void orderPassesThroughWhatIsOutOfScopeAndMakesNoCycle() {
        TestEstate estate = estate().view("a")
                .needs("x")
                .view("x")
                .needs("y")
                .with("{'inScope': false}")
                .view("y")
                .needs("z")
                .with("{'inScope': false}")
                .view("z");

        assertThat(order(estate.plan("{'minSize': 1, 'maxSize': 1}"))).containsExactly("z", "a");
        assertThat(estate.needs("a").plan().get("cycles")).isEmpty();
    }

    @Test
    void orderPassesThroughACallerThatTheObjectsLack() {
        JsonNode plan = Inputs.plan("name,type\na,table\nz,view\n", "object,depends_on\na,gone\ngone,z\n");

        assertThat(order(plan)).containsExactly("z", "a");
    }

    @Test
    void aRePlanRestoresTheOrderThroughAnExcludedObject() {
        EstateBuilder estate = new EstateBuilder();
        estate.add(table("a"), List.of(new Need("x", Relations.NONE)), "");
        estate.add(table("x").excluded(Exclusion.EXCLUDED), List.of(new Need("z", Relations.NONE)), "");
        estate.add(table("z"), List.of(), "");
        List<Baseline.BaselineWave> waves =
                List.of(new Baseline.BaselineWave("1", List.of("a")), new Baseline.BaselineWave("2", List.of("z")));

        Plan plan = Planner.repair(estate.build(), PlanOptions.DEFAULT, new Baseline(waves, PlanOptions.DEFAULT));

        assertThat(IntStream.of(plan.order()).mapToObj(plan.graph()::nameOf)).containsExactly("z", "a");
    }

    @Test
    void aHubGivesNoEdgeForEachPair() {
        int side = 2_000;
        EstateBuilder builder = new EstateBuilder();
        List<Need> tables = IntStream.range(0, side)
                .mapToObj(number -> new Need("z" + number, Relations.NONE))
                .toList();
        builder.add(table("hub").excluded(Exclusion.EXCLUDED), tables, "");
        for (int number = 0; number < side; number++) {
            builder.add(table("z" + number), List.of(), "");
            builder.add(table("a" + number), List.of(new Need("hub", Relations.NONE)), "");
        }
        Estate estate = builder.build();

        ObjectGraph graph = new ObjectGraph(estate);

        assertThat(graph.allNeeds().edgeCount()).isLessThan(2 * side);
        assertThat(graph.allNeeds()
                        .reachedFrom(IntStream.of(0), (from, to) -> true)
                        .cardinality())
                .isEqualTo(side);
    }

    private static Unit table(String id) {
        return Unit.of(id, Name.of(id), ObjectType.TABLE);
    }

    private static List<String> order(JsonNode plan) {
        return plan.get("partitions")
                .valueStream()
                .flatMap(wave -> Plans.strings(wave.get("deploymentOrder")).stream())
                .toList();
    }
}
