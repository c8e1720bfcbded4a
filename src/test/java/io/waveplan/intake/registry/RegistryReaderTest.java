package io.waveplan.intake.registry;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.input.Input;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RegistryReaderTest {
    private static final TestEstate ESTATE =
            estate().table("dbo.Größe").view("dbo.顧客").needs("dbo.Größe");

    static Stream<String> layouts() {
        String array = Plans.JSON.valueToTree(ESTATE.entries()).toPrettyString();
        String lines = ESTATE.jsonLines();
        return Stream.of(
                array, array.replace("\n", "\r\n"), lines.strip(), lines.replace("\n", "\r\n\r\n"), lines + lines);
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void arraysAndLinesInAnyUnicodeEncodingGiveOnePlan(String text) {
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            for (String mark : List.of("", "\uFEFF")) {
                JsonNode plan =
                        Plans.of(Plans.upload("no-extension", (mark + text).getBytes(Charset.forName(charset))));

                assertThat(Plans.content(plan)).as(charset).isEqualTo(Plans.content(ESTATE.plan()));
            }
        }
    }

    @Test
    void theNeedsOfEtlPartsAreUnited() {
        TestEstate estate =
                estate().table("a").table("b").etl("e", "etl/Load.dtsx").needsBy("INSERT", "a");
        estate.with("""
                {'parts': [{'id': 'flow', 'dependencies': {'dependsOn': [{'id': 'a'}, {'id': 'ghost', 'relationTypes': ['DROP']}]}},
                           {'issues': [{'code': 'SSC-EWI-1'}], 'dependencies': {'dependsOn': [{'id': 'b'}, {'id': 'ghost', 'relationTypes': ['ALTER']}]}}]}
                """);

        assertThatPlan(estate.plan())
                .hasObject("e", "totalDirectDependencies", "2")
                .hasObject("e", "category", "'ETL'")
                .hasObject("e", "name", "'etl/Load.dtsx'")
                .hasObject("e", "conversionStatus", "'Require Attention'")
                .has("/missingCodeUnits/relationTypes", "{'ALTER': 1, 'DROP': 1}")
                .has("/missingCodeUnits/totalReferences", "1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'source': {'database': 'N/A', 'schema': '${STAGE}', 'name': '<% T %>'}}                | name             | 'STAGE.T'
            {'source': null, 'target': {'schema': 'PUBLIC', 'name': 'F', 'objectType': 'function'}} | name             | 'PUBLIC.F'
            {'source': null, 'target': {'name': 'F', 'objectType': 'function'}}                     | category         | 'FUNCTION'
            {'source': {'schema': 'db', 'name': 's', 'objectType': 'schema'}}                       | name             | 'db.s'
            {'source': {'schema': 's', 'package': 'p', 'name': 'f', 'canonicalName': 's.p.f(INT)'}} | name             | 's.p.f(INT)'
            {'source': {}, 'inScope': null, 'novel': [{'id': 1}]}                                   | name             | 'u'
            {'codeStatus': {'conversion': {'status': 'completed'}}}                                 | conversionStatus | 'Success'
            {'codeStatus': {'conversion': {'status': 'completed'}}, 'issues': [{'code': 'X-OOS'}]}  | conversionStatus | 'Require Attention'
            {'issues': [{'code': 'SSC-FDM-0007'}]}                                                  | conversionStatus | 'Pending Conversion'
            {'files': {'source': {'path': 'a/u.sql'}}}                                              | fileName         | 'a/u.sql'
            {}                                                                                      | transfer         | 'direct'
            """)
    void readsFields(String fields, String field, String expected) {
        assertThatPlan(estate().table("u").with(fields).plan()).hasObject("u", field, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"id": "x", "inScope": "no"}                      | MALFORMED_FILE      | /inScope must be true or false, but is the text "no"
            {"id": "x", "dependencies": {"dependsOn": {}}}    | MALFORMED_FILE      | /dependencies/dependsOn must be an array
            {"id": "x", "dependencies": {"dependsOn": [{}]}}  | MALFORMED_FILE      | an element of dependsOn has no id
            {"kind": "etl"}                                   | MALFORMED_FILE      | has no id
            null                                              | MALFORMED_FILE      | has no id
            {"id": "x", "source": {                           | MALFORMED_FILE      | ends in the middle of an entry
            {"id": "x"} trailing                              | MALFORMED_FILE      | not valid JSON
            ``                                                | MALFORMED_FILE      | the file is empty
            {"id": "x", "schemaVersion": 2}                   | UNSUPPORTED_VERSION | schemaVersion is above 1
            {"id": "dbo.Größe"}                               | DUPLICATE_ID        | different unit in p.zip/registry/dbo.Größe.json
            """)
    void aBadEntryFailsTheRunAndIsNamed(String content, InputFault code, String cause) throws IOException {
        byte[] zip = Packed.registry("registry/", ESTATE)
                .add("registry/bad.json", content)
                .zip();

        assertThatThrownBy(() -> Plans.of(Plans.upload("p.zip", zip)))
                .isInstanceOfSatisfying(
                        InvalidInputException.class, e -> assertThat(e.code()).isEqualTo(code))
                .hasMessageStartingWith("p.zip/registry/bad.json")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"more.jsonl", "p/more.json", "p/registry/more.jsonl", "other/more.json"})
    void entriesBesideARegistryJoinIt(String name) throws IOException {
        Packed files =
                new Packed().add(name, estate().view("more").needs("dbo.顧客").jsonLines());
        files.files().putAll(Packed.registry("p/registry/", ESTATE).files());

        assertThatPlan(Plans.of(Plans.upload("a.zip", files.zip()))).deploysExactly("dbo.Größe", "dbo.顧客", "more");
    }

    @Test
    void aChosenFileThatOnlyMightBeAnEntryJoinsTheOthers() {
        Input input = handler -> {
            Plans.upload("bare.json", "{\"id\": \"p\", \"source\": {\"name\": \"P\"}}".getBytes(UTF_8))
                    .forEachFile(handler);
            ESTATE.input().forEachFile(handler);
        };

        assertThatPlan(Plans.of(input)).deploysExactly("dbo.Größe", "dbo.顧客", "p");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBrokenFileAmongFilesOfEntriesFailsTheRun(boolean brokenFirst) throws IOException {
        Packed files = brokenFirst ? new Packed() : new Packed().add("a.jsonl", ESTATE.jsonLines());
        byte[] zip = files.add("b.jsonl", "{\"id\": \"v\",,")
                .add("a.jsonl", ESTATE.jsonLines())
                .zip();

        assertThatThrownBy(() -> Plans.of(Plans.upload("l.zip", zip))).hasMessageStartingWith("l.zip/b.jsonl, line 1");
    }

    @Test
    void theOtherFoldersOfAProjectAreLeftAloneInAnArchiveAsOnDisk() throws IOException {
        Packed project = Packed.registry("registry/", ESTATE)
                .add("backup/stale.json", estate().table("stale").jsonLines())
                .add("reports/dependencies.csv", "name,referenced_name\na,b\n");

        assertThatPlan(Plans.of(Plans.upload("p.zip", project.zip())))
                .deploysExactly("dbo.Größe", "dbo.顧客")
                .has("/metadata/warnings", "[]");
    }

    @Test
    void aFirstEntryThatIsTooLongToJudgeIsStillRead() throws IOException {
        String entry = "{\"note\": \"" + "a".repeat(300_000) + "\", \"id\": \"long\"}";
        Packed files = new Packed().add("x/long.jsonl", entry).add("a.jsonl", ESTATE.jsonLines());

        assertThatPlan(Plans.of(Plans.upload("l.zip", files.zip()))).deploys("long", "dbo.Größe");
    }

    @Test
    void oneIdWithDifferentNeedsIsAConflict() {
        assertThatThrownBy(
                        () -> estate().view("v").needs("a").view("v").needs("b").plan())
                .hasMessageContaining("the id 'v'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void aLongFileIsReadWholeAndItsFaultHasTheRightLine(String lineEnd) {
        String lines = estate().many(9000, "table", "t").jsonLines().replace("\n", lineEnd);

        assertThatPlan(Plans.of(Plans.upload("a.jsonl", lines.getBytes(UTF_8)))).has("/graphSummary/nodes", "9000");
        assertThatThrownBy(() -> Plans.of(Plans.upload(
                        "a.jsonl", lines.replace("\"t7000\",", "oops,").getBytes(UTF_8))))
                .hasMessageStartingWith("a.jsonl, line 7001: this is not valid JSON");
    }

    @Test
    void anEstateWithNothingInScopeSaysWhy() {
        assertThatThrownBy(() -> estate().table("t").with("{'inScope': false}").plan())
                .hasMessageContaining("outOfScope=1");
    }
}
