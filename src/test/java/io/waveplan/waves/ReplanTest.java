package io.waveplan.waves;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Plans;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.TestEstate;
import io.waveplan.testing.TestProject;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ReplanTest extends ServiceTest {
    private JsonNode earlier;
    private String id;

    /** Three waves of two, in a chain: t0 t1 | t2 t3 | t4 t5. */
    private static TestEstate chain() {
        TestEstate estate = estate().table("t0");
        IntStream.range(1, 6).forEach(at -> estate.table("t" + at).needs("t" + (at - 1)));
        return estate;
    }

    @BeforeEach
    void plan() {
        earlier = send(chain().form()
                        .field("maxSize", "2")
                        .field("minSize", "2")
                        .field("exclude", "tmp*"))
                .json();
        id = earlier.get("id").asString();
    }

    @Test
    void anUnchangedEstateMovesNothingAndKeepsItsOptions() {
        JsonNode again = send(chain().form().field("basedOn", id)).json();

        assertThat(again.get("partitions")).isEqualTo(earlier.get("partitions"));
        assertThatPlan(again)
                .has("/changes/moved", "[]")
                .has("/metadata/parameters/exclude", "['tmp*']")
                .has("/metadata/parameters/basedOn", "'" + id + "'");
    }

    @Test
    void theDiffGivesEachMoveItsReason() {
        TestEstate next = estate().table("t0")
                .table("t1")
                .needs("t0", "t4")
                .table("t2")
                .table("t3")
                .needs("t2")
                .table("t4")
                .needs("t3")
                .table("n")
                .needs("t1");
        JsonNode plan =
                send(next.form().field("basedOn", id).field("maxSize", "3")).json();
        String diff = "/waves/" + plan.get("id").asString() + "/diff";

        assertThatPlan(plan)
                .has(
                        "/changes/moved",
                        "[{'id': 't1', 'name': 't1', 'fromWave': 1, 'toWave': 3, 'reason': 'needs', 'detail': 'It needs t4, which is in wave 3.', 'cause': 't4'}]")
                .has("/changes/added/0/id", "'n'")
                .has("/changes/removed", "[{'id': 't5', 'name': 't5', 'category': 'TABLE', 'wave': 3}]");
        assertThat(plan.get("partitions").findValues("key"))
                .isEqualTo(earlier.get("partitions").findValues("key"));
        assertThat(api.get(diff + "?against=" + id).json()).isEqualTo(plan.get("changes"));
        api.delete("/waves/" + id);
        assertThat(api.get(diff).json()).isEqualTo(plan.get("changes"));
    }

    @Test
    void anEarlierRunsEstateCanBeSteeredWithoutSendingItAgain() {
        JsonNode pinned = api.sendAndWait(api.post("{'basedOn': '" + id + "', 'pins': [{'object': 't5', 'wave': 4}]}"))
                .json();
        JsonNode afresh =
                api.sendAndWait(api.post("{'estateOf': '" + id + "'}")).json();
        JsonNode lapsed = send(estate().table("t0")
                        .form()
                        .field("basedOn", pinned.get("id").asString()))
                .json();

        assertThatPlan(pinned).has("/changes/moved/0/reason", "'pin'").has("/changes/summary/moved", "1");
        assertThatPlan(afresh).hasWaveSizes(6).has("/changes", "null");
        assertThat(Plans.strings(lapsed.at("/metadata/warnings")))
                .anyMatch(warning -> warning.contains("pin of 't5' has no effect"));
    }

    @Test
    void aContradictionIsA422WithItsChain() {
        Api.Answer answer = send(chain().form()
                .field("maxSize", "3")
                .field("pins", "{\"object\": \"t2\", \"wave\": 1}")
                .field("pins", "[{\"object\": \"t0\", \"wave\": 2}]"));

        assertThat(answer.outcome()).isEqualTo("422 contradiction");
        assertThat(Plans.strings(answer.json().get("chain"))).containsExactly("t2", "t1", "t0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'basedOn': 'nothing' | 404 run-not-found | basedOn",
                "'pins': [{'object': 't', 'wave': 0}] | 400 invalid-option | pins",
                "'pins': [{'object': 't'}] | 400 invalid-option | pins",
                "'pins': [null] | 400 invalid-option | pins",
                "'pins': {'t': 1} | 400 invalid-option | pins",
                "'useCases': [{'name': 'a', 'patterns': []}] | 400 invalid-option | useCases",
                "'addEdges': [{'from': 'a'}] | 400 invalid-option | addEdges",
                "'maxBytes': -1 | 400 invalid-option | maxBytes",
                "'splitCycles': 'maybe' | 400 invalid-option | splitCycles"
            })
    void refusesBadSteeringAtOnce(String option, String outcome, String field) {
        Api.Answer answer = api.send(api.post("{'estateOf': '" + id + "', " + option + "}"));

        assertThat(answer.outcome()).isEqualTo(outcome);
        assertThat(answer.text("field")).isEqualTo(field);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx", "json"})
    void ourOwnExportBreaksNoRule(String format) {
        byte[] export = api.get("/waves/" + id + (format.equals("json") ? "" : "/export?format=" + format))
                .body();

        JsonNode plan = send(new Api.Form().check("plan." + format, export).field("basedOn", id))
                .json();

        assertThatPlan(plan).has("/check/valid", "true").has("/changes/summary/unchanged", "6");
        assertThat(plan.get("partitions")).isEqualTo(earlier.get("partitions"));
    }

    @Test
    void anEditedTableGetsItsViolationsAndTheSmallestRepair() {
        String table =
                "sep=;\r\nName;Wave\r\nT5;Wave 1\r\nt0;\r\nt1;1\r\nt2;2,0\r\nt3;4\r\nt3;2\r\nt4;4\r\nstray;2\r\n";

        JsonNode plan = send(chain().form().check("edited.csv", table.getBytes(StandardCharsets.UTF_16)))
                .json();

        assertThatPlan(plan)
                .has("/check/byRule", "{'complete': 1, 'duplicate': 1, 'numbering': 1, 'order': 1, 'unknown': 1}")
                .has("/check/violations/1/line", "3")
                .has("/changes/summary/moved", "1")
                .has("/changes/moved/0/id", "'t5'")
                .deploysExactly("t0", "t1", "t2", "t3", "t4", "t5");
    }

    @Test
    void aTablesWavesAreKnownByTheirMembersWhateverTheirNumbers() {
        byte[] table = "name,wave\nt0,10\nt1,20\nt2,30\nt3,30\nt4,40\nt5,40\n".getBytes(UTF_8);

        for (Api.Form form : List.of(new Api.Form().field("basedOn", id), chain().form())) {
            String run = send(form.check("edited.csv", table)).header("Location");

            assertThat(api.get(run + "/diff?against=" + id).json().get("moved").findValuesAsString("id"))
                    .containsExactly("t1");
        }
    }

    @Test
    void aNewPriorityTakesTheFewestWavesAndAnEmptyListRemovesAnOption() {
        JsonNode plan = send(new Api.Form()
                        .field("basedOn", id)
                        .field("maxSize", "4")
                        .field("prioritize", "t3")
                        .field("exclude", "[]"))
                .json();

        assertThatPlan(plan)
                .hasWaveSizes(4, 2)
                .has("/changes/moved/0/reason", "'priority'")
                .has("/metadata/parameters/exclude", "[]");
    }

    @Test
    void aRepairTakesFromAWaveThatIsTooLargeAnyway() {
        TestEstate estate =
                estate().table("a").table("b").needs("a").table("c").table("d").table("e");

        JsonNode plan = send(estate.form()
                        .check("w.csv", "name,wave\nd,1\nb,2\na,3\nc,3\ne,3\n".getBytes(UTF_8))
                        .field("maxSize", "2"))
                .json();

        assertThat(plan.at("/changes/moved").findValuesAsString("id")).containsExactly("a");
    }

    @Test
    void aTableThatCannotBeReadIsRefusedWithItsLine() {
        Api.Answer answer = send(chain().form().check("edited.csv", "name,wave\nt0,1\nt1,soon\n".getBytes(UTF_8)));

        assertThat(answer.outcome()).isEqualTo("422 malformed-file");
        assertThat(answer.text("detail")).startsWith("edited.csv, line 3: wave 'soon' is no wave's number");
    }

    @Test
    void theDialectAndEncodingHoldForLaterPlansAndForACatalog() {
        byte[] script = "create table płatność (id int)".getBytes(Charset.forName("windows-1250"));
        String first = send(new Api.Form()
                        .file("a.sql", script)
                        .field("dialect", "oracle")
                        .field("encoding", "windows-1250"))
                .json()
                .get("id")
                .asString();
        TestProject project = TestProject.create(api);

        for (Api.Form again : List.of(
                new Api.Form().file("a.sql", script).field("basedOn", first),
                new Api.Form().field("estateOf", first))) {
            assertThatPlan(send(again).json())
                    .has("/metadata/input/dialect", "'oracle'")
                    .has("/metadata/parameters/encoding", "'windows-1250'")
                    .deploysExactly("płatność");
        }
        assertThat(send(new Api.Form().field("basedOn", first).field("dialect", "teradata"))
                        .json()
                        .get("detail")
                        .asString())
                .contains("dialect", "has been read already");
        TestProject.ok(project.upload("?dialect=oracle&encoding=1250", new Api.Form().file("a.sql", script)));
        assertThat(project.get("").get("sourceDialect").asString()).isEqualTo("oracle");
        assertThat(project.get("/objects").toString()).contains("płatność");
    }

    private Api.Answer send(Api.Form form) {
        return api.sendAndWait(api.post(form));
    }
}
