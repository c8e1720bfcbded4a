package io.waveplan.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.assertj.core.api.AbstractAssert;
import tools.jackson.databind.JsonNode;

/** Assertions on a consolidated JSON: {@code assertThatPlan(plan).deploys("t").before("v")}. */
public final class PlanAssert extends AbstractAssert<PlanAssert, JsonNode> {
    private final List<List<String>> waves;
    private final List<String> order;
    private List<String> subjects = List.of();

    private PlanAssert(JsonNode plan) {
        super(plan, PlanAssert.class);
        waves = plan.get("partitions")
                .valueStream()
                .map(wave -> Plans.strings(wave.get("deploymentOrder")))
                .toList();
        order = waves.stream().flatMap(List::stream).toList();
    }

    public static PlanAssert assertThatPlan(JsonNode plan) {
        return new PlanAssert(plan);
    }

    public PlanAssert deploys(String... ids) {
        assertThat(order).contains(ids);
        subjects = List.of(ids);
        return this;
    }

    public PlanAssert before(String later) {
        subjects.forEach(earlier -> assertThat(order).containsSubsequence(earlier, later));
        return this;
    }

    public PlanAssert inWave(int number) {
        assertThat(waves.get(number - 1)).containsAll(subjects);
        return this;
    }

    public PlanAssert inOneWave() {
        assertThat(waves).anyMatch(wave -> wave.containsAll(subjects));
        return this;
    }

    public PlanAssert deploysExactly(String... ids) {
        assertThat(order).containsExactly(ids);
        return this;
    }

    public PlanAssert hasWaveSizes(Integer... sizes) {
        assertThat(waves.stream().map(List::size)).containsExactlyInAnyOrder(sizes);
        return this;
    }

    public PlanAssert hasWaveKinds(String... kinds) {
        assertThat(actual.get("partitions").findValuesAsString("kind")).containsExactly(kinds);
        return this;
    }

    /** Each edge is written as {@code "from -> to"}. */
    public PlanAssert defers(String... edges) {
        assertThat(actual.get("cycles")
                        .valueStream()
                        .flatMap(cycle -> cycle.get("deferredEdges").valueStream())
                        .map(edge -> edge.get("from").asString() + " -> "
                                + edge.get("to").asString()))
                .containsExactlyInAnyOrder(edges);
        return this;
    }

    /** Compares the value at a JSON pointer with JSON in single quotes. */
    public PlanAssert has(String pointer, String expected) {
        assertThat(actual.at(pointer)).as(pointer).isEqualTo(Plans.json(expected));
        return this;
    }

    /** Like {@link #has}, for a field of the object with the given id. */
    public PlanAssert hasObject(String id, String field, String expected) {
        assertThat(Plans.object(actual, id).get(field))
                .as("%s of %s", field, id)
                .isEqualTo(Plans.json(expected));
        return this;
    }
}
