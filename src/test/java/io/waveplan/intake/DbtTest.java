package io.waveplan.intake;

import static io.waveplan.testing.Inputs.assertRefused;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.needs;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.testing.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class DbtTest {
    static String manifest(int version, List<String> nodes, List<String> sources) {
        return """
                {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v%d.json"},
                 "nodes": {%s},
                 "sources": {%s}, "macros": {"macro.p.m": {"macro_sql": "select 1"}}, "disabled": null}
                """.formatted(version, String.join(",\n", nodes), String.join(",\n", sources));
    }

    static String node(String id, String schema, String materialized, String... needs) {
        ObjectNode node = Plans.JSON
                .createObjectNode()
                .put("resource_type", StringUtils.substringBefore(id, '.'))
                .put("database", "d")
                .put("schema", schema)
                .put("name", StringUtils.substringAfterLast(id, '.'));
        node.putObject("config").put("materialized", materialized);
        Stream.of(needs).forEach(node.withArray("/depends_on/nodes")::add);
        return "\"" + id + "\": " + node;
    }

    private static Input of(List<String> nodes, String... sources) {
        return found(files("target/manifest.json", manifest(12, nodes, List.of(sources))));
    }

    @Test
    void typesNodesByMaterializationAndIgnoresTests() {
        ReadResult reading = read(of(
                List.of(
                        node("model.p.a", "s", "incremental"),
                        node("model.p.b", "s", "view"),
                        node("model.p.c", "s", "materialized_view"),
                        node("seed.p.d", "s", "seed"),
                        node("snapshot.p.e", "s", "snapshot"),
                        node("test.p.f", "s", "test", "model.p.a")),
                node("source.p.x.g", "s", "")));

        assertThat(objects(reading))
                .containsExactly(
                        "model.p.a TABLE",
                        "model.p.b VIEW",
                        "model.p.c MATERIALIZED_VIEW",
                        "seed.p.d TABLE",
                        "snapshot.p.e TABLE",
                        "source.p.x.g TABLE");
        assertThat(List.of(
                        reading.rows().read(),
                        reading.rows().used(),
                        reading.rows().reportedCount()))
                .containsExactly(7L, 6L, 1L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'constraints': [{'type': 'foreign_key', 'expression': 's.p (id)'}]",
                "'constraints': [{'type': 'check', 'expression': 'gone (id)'}, {'type': 'foreign_key', 'expression': '{{ target.schema }}.p(id)'}]",
                "'constraints': [{'type': 'foreign_key', 'expression': '{{ ref(`p`) }} (id)'}]",
                "'columns': {'id': {'constraints': [{'type': 'foreign_key', 'to': 'ref(`shop`, `p`)', 'expression': null}]}}",
                "'columns': {'id': {'constraints': [{'type': 'foreign_key', 'to': 'source(`raw`, `p`)'}]}}",
                "'columns': {'id': {'constraints': [{'type': 'foreign_key', 'to': 'D.S.P'}]}, 'name': {}}"
            })
    void aForeignKeyIsANeed(String fields) {
        String child = node("model.shop.c", "s", "table")
                .replaceFirst("\\{", "{" + fields.replace('\'', '"').replace('`', '\'') + ",");

        ReadResult reading =
                read(of(List.of(child, node("model.shop.p", "s", "table")), node("source.shop.raw.p", "s", "")));

        assertThat(needs(reading)).containsExactly("model.shop.c -> model.shop.p");
    }

    @Test
    void orderPassesThroughAnyNumberOfEphemeralModels() {
        List<String> nodes = new ArrayList<>(List.of(
                node("model.p.e0", "s", "table"), node("model.p.v", "s", "view", "model.p.e9999", "model.q.gone")));
        IntStream.range(1, 10_000)
                .forEach(link -> nodes.add(node("model.p.e" + link, "s", "ephemeral", "model.p.e" + (link - 1))));

        ReadResult reading = read(of(nodes));

        assertThat(objects(reading)).hasSize(2);
        assertThat(needs(reading))
                .containsExactlyInAnyOrder("model.p.v -> model.p.e0", "model.p.v -> model.q.gone (missing)");
    }

    @Test
    void oneRelationIsOneObject() {
        ReadResult reading = read(of(
                List.of(
                        node("seed.p.rates", "raw", "seed"),
                        node("model.p.v", "s", "view", "source.p.x.RATES", "source.p.y.rates", "source.p.z.rates")),
                node("source.p.x.RATES", "RAW", ""),
                node("source.p.z.rates", "ext", ""),
                node("source.p.y.rates", "ext", "")));

        assertThat(objects(reading)).hasSize(3);
        assertThat(needs(reading))
                .containsExactlyInAnyOrder("model.p.v -> seed.p.rates", "model.p.v -> source.p.y.rates");
    }

    @Test
    void refusesAnOldOrDamagedManifest() {
        String whole = manifest(12, List.of(node("model.p.a", "s", "view")), List.of());

        assertRefused(given(files("manifest.json", whole.replace("v12", "v6")))).hasMessageContaining("v6 manifest");
        assertRefused(found(files("manifest.json", whole.substring(0, 150), "sizes.csv", "name,rows\na,1")))
                .hasMessageContainingAll("manifest.json, line 2", "dbt parse");
        assertRefused(given(files("manifest.json", whole.replace("\"s\"", "[]"))))
                .hasMessageContaining("'schema' has a value of the wrong kind");
    }
}
