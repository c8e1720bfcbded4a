package io.waveplan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.intake.input.Input;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes a small registry the way its case is told: {@code estate().table("t").view("v").needs("t")}. A unit's id is
 * its dotted name, and each call after it describes the unit that was named last.
 */
public final class TestEstate {
    private final List<ObjectNode> entries = new ArrayList<>();

    private TestEstate() {}

    public static TestEstate estate() {
        return new TestEstate();
    }

    @CanIgnoreReturnValue
    public TestEstate unit(String type, String id) {
        ObjectNode entry = Plans.JSON.createObjectNode().put("id", id).put("kind", "databaseObject");
        ObjectNode source = entry.putObject("source").put("objectType", type).put("canonicalName", id);
        List<String> parts = List.of(StringUtils.substringBefore(id, '(').split("\\.", -1));
        List<String> fields = List.of("database", "schema", "name").subList(3 - parts.size(), 3);
        IntStream.range(0, parts.size()).forEach(part -> source.put(fields.get(part), parts.get(part)));
        entries.add(entry);
        return this;
    }

    @CanIgnoreReturnValue
    public TestEstate table(String id) {
        return unit("table", id);
    }

    @CanIgnoreReturnValue
    public TestEstate view(String id) {
        return unit("view", id);
    }

    @CanIgnoreReturnValue
    public TestEstate function(String id) {
        return unit("function", id);
    }

    @CanIgnoreReturnValue
    public TestEstate procedure(String id) {
        return unit("procedure", id);
    }

    @CanIgnoreReturnValue
    public TestEstate etl(String id, String path) {
        return unit("other", id)
                .with("{'kind': 'etl', 'source': {'objectType': 'other'}, 'files': {'source': {'path': '%s'}}}"
                        .formatted(path));
    }

    @CanIgnoreReturnValue
    public TestEstate helper(String id) {
        return function(id).with("{'files': {'converted': {'path': 'snowflake/UDF Helpers/helper.sql'}}}");
    }

    /** Adds units named by the prefix and a number from 0. */
    @CanIgnoreReturnValue
    public TestEstate many(int count, String type, String prefix, String... needs) {
        IntStream.range(0, count).forEach(number -> unit(type, prefix + number).needs(needs));
        return this;
    }

    @CanIgnoreReturnValue
    public TestEstate needs(String... ids) {
        Arrays.stream(ids).forEach(id -> needsBy("SELECT - FROM", id));
        return this;
    }

    @CanIgnoreReturnValue
    public TestEstate needsBy(String verb, String id) {
        last().withArray("/dependencies/dependsOn")
                .addObject()
                .put("id", id)
                .putArray("relationTypes")
                .add(verb);
        return this;
    }

    /** Sets top-level fields of the entry, from JSON with single quotes. */
    @CanIgnoreReturnValue
    public TestEstate with(String fields) {
        last().setAll((ObjectNode) Plans.json(fields));
        return this;
    }

    public List<ObjectNode> entries() {
        return entries;
    }

    public String jsonLines() {
        return entries.stream().map(entry -> entry + "\n").collect(Collectors.joining());
    }

    public Api.Form form() {
        return new Api.Form().file("estate.jsonl", jsonLines().getBytes(UTF_8));
    }

    public Input input() {
        return Plans.upload("estate.jsonl", jsonLines().getBytes(UTF_8));
    }

    public JsonNode plan() {
        return plan(PlanOptions.DEFAULT);
    }

    public JsonNode plan(Ordering ordering, String... prioritize) {
        return plan(Plans.options(null, null, List.of(prioritize), ordering));
    }

    public JsonNode plan(PlanOptions options) {
        return Plans.of(input(), options);
    }

    /** Plans with the options of a request, in JSON with single quotes. */
    public JsonNode plan(String options) {
        return plan(
                Plans.JSON.treeToValue(Plans.json(options), GivenOptions.class).over(PlanOptions.DEFAULT));
    }

    private ObjectNode last() {
        return entries.get(entries.size() - 1);
    }
}
