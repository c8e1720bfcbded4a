package io.waveplan.intake;

import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.needs;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.plan;
import static io.waveplan.testing.Inputs.read;
import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.testing.Plans;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The rules by which a name finds its object. */
class NamesTest {
    private static final String OBJECTS = "name,type\n";
    private static final String NEEDS = "name,referenced_name\n";

    private static ReadResult link(String objects, String needs) {
        return read(given(files(
                "objects.csv",
                OBJECTS + objects.replace(';', '\n'),
                "dependencies.csv",
                NEEDS + needs.replace(';', '\n'))));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            brackets and case     | dbo.Orders,table;dbo.v,view                  | [DBO].[V],[dbo].[orders] | dbo.v -> dbo.Orders
            backticks             | s.t,table;s.v,view                           | s.v,`s`.`t`       | s.v -> s.t
            normal form           | s.caf\u00e9,table;s.v,view                   | s.v,s.CAFE\u0301  | s.v -> s.caf\u00e9
            a dot inside a part   | [a.b].c,table;a.[b.c],table;v,view           | v,A.[B.C]         | v -> a.[b.c]
            brackets inside       | s.a1,table;s.v,view                          | s.v,s.a[1]        | s.v -> s.a[1] (missing)
            own schema first      | dbo.t,table;s.t,table;s.v,view               | s.v,t             | s.v -> s.t
            then the default one  | public.t,table;x.t,table;s.v,view            | s.v,t             | s.v -> public.t
            then anywhere         | x.t,table;s.v,view                           | s.v,t             | s.v -> x.t
            declared in none      | t,table;s.v,view                             | s.v,dbo.t         | s.v -> t
            another schema        | t,table;x.t,table;s.v,view                   | s.v,y.t           | s.v -> y.t (missing)
            own database first    | a.s.t,table;b.s.t,table;b.s.v,view           | b.s.v,s.t         | b.s.v -> b.s.t
            a skipped schema      | a.dbo.t,table;a.s.t,table;b.s.v,view         | b.s.v,a..t        | b.s.v -> a.dbo.t
            the created database  | d,database;dbo.t,table;dbo.v,view            | dbo.v,D.dbo.t     | dbo.v -> dbo.t
            database of callers   | dbo.t,table;dbo.v,view                       | d.dbo.v,d.dbo.t   | dbo.v -> dbo.t
            no signature          | s.f(int),function;s.v,view                   | s.v,f             | s.v -> s.f(int)
            a signature           | f(int),function;f(int[]),function;v,view     | v,F( INT[] )      | v -> f(int[])
            no overload of tables | Sales (old),table;v,view                     | v,Sales           | v -> Sales (missing)
            quoted parentheses    | Sales (old),table;v,view                     | v,[Sales (old)]   | v -> Sales (old)
            a member of a package | hr.pay,package;hr.v,view                     | hr.v,pay.net      | hr.v -> hr.pay
            not the schema        | s,schema;s.s,table;x.v,view                  | x.v,s             | x.v -> s.s
            not the index         | s.t,index;s.t,table;s.v,view                 | s.v,t             | s.v -> s.t#TABLE
            a system view         | v,view                                       | v,[sys].objects   | v -> [sys].objects (builtIn)
            a table named deleted | dbo.v,view                                   | dbo.v,audit.deleted | dbo.v -> audit.deleted (missing)
            a system procedure    | dbo.p,procedure                              | dbo.p,sp_executesql | dbo.p -> sp_executesql (builtIn)
            rows of a trigger     | audit.deleted,table;dbo.g,trigger            | dbo.g,deleted     | dbo.g -> deleted (builtIn)
            a path                | etl/load.all.dtsx,ssis;t,table               | etl/load.all.dtsx,t | etl/load.all.dtsx -> t
            """)
    void findsTheOneObject(String rule, String objects, String references, String need) {
        ReadResult reading = link(objects, references);

        assertThat(needs(reading)).containsExactly(need);
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void aNameWithADatabaseMatchesOnlyThere() {
        ReadResult reading =
                link("MyDb.dbo.V1,view;MyDb.dbo.V2,view;MyDb.dbo.V3,view", "dbo.V1,MyDb.dbo.V2;dbo.V3,Other.dbo.V2");

        assertThat(needs(reading))
                .containsExactly("MyDb.dbo.V1 -> MyDb.dbo.V2", "MyDb.dbo.V3 -> Other.dbo.V2 (missing)");
    }

    @Test
    void saysWhenOnlyTheDatabaseKeepsANameFromItsObject() {
        ReadResult reading = link("dbo.t,table;dbo.v,view", "dbo.v,Shop.dbo.t");

        assertThat(needs(reading)).containsExactly("dbo.v -> Shop.dbo.t (missing)");
        assertThat(reading.warnings()).singleElement().asString().contains("Shop.dbo.t", "give the objects a database");
    }

    @Test
    void warnsOfAMatchInAnotherDatabase() {
        ReadResult reading = link("a.s.t,table;b.s.v,view", "b.s.v,s.t");

        assertThat(needs(reading)).containsExactly("b.s.v -> a.s.t");
        assertThat(reading.warnings()).singleElement().asString().contains("another database", "a.s.t");
    }

    @Test
    void namesThatDifferInCaseAreTwoObjects() {
        String mixed = "\"\"\"Mixed\"\"\"";
        String references = "v," + mixed + ";w,MIXED";
        ReadResult listed = link(mixed + ",table;MIXED,table;v,view;w,view", references);
        ReadResult alone = read(given(files("dependencies.csv", NEEDS + references.replace(';', '\n'))));

        assertThat(needs(listed))
                .containsExactly("v -> \"Mixed\"", "w -> MIXED")
                .isEqualTo(needs(alone));
    }

    @Test
    void aRoutineWithoutItsSignatureIsEveryOverload() {
        ReadResult reading = link("f(text),function;f(int),function;v,view", "f(text),f(int);v,f");

        assertThat(needs(reading)).containsExactly("f(text) -> f(int)", "v -> f(int)", "v -> f(text)");
        assertThat(reading.warnings()).singleElement().asString().contains("f (f(int), f(text))");
    }

    @Test
    void aShortNameInSeveralOtherSchemasNeedsThemAll() {
        ReadResult reading = link("a.t,table;b.t,table;s.v,view", "s.v,t");

        assertThat(needs(reading)).containsExactly("s.v -> a.t", "s.v -> b.t");
        assertThat(reading.warnings()).singleElement().asString().contains("t (a.t, b.t)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,type,referenced_name\na,PACKAGE BODY,a\na,PACKAGE BODY,b\nb,PACKAGE BODY,a\nb,PACKAGE BODY,b",
                NEEDS + "a,b\nb,a"
            })
    void packagesThatCallEachOtherAreNoCycle(String dependencies) {
        JsonNode plan = plan(OBJECTS + "a,PACKAGE\na,PACKAGE BODY\nb,PACKAGE BODY\nb,PACKAGE", dependencies);

        assertThatPlan(plan).has("/cycles", "[]").has("/graphSummary/edges", "4");
        assertThatPlan(plan).deploys("a", "b").before("a#PACKAGE_BODY").before("b#PACKAGE_BODY");
    }

    @Test
    void aTemporaryTableIsNeitherPlannedNorMissing() {
        JsonNode plan = Plans.of(given(files("dependencies.csv", NEEDS + "p,#t\nq,#t")));

        assertThatPlan(plan)
                .deploysExactly("p", "q")
                .has("/missingCodeUnits/totalCount", "0")
                .has("/graphSummary/connectivity/weaklyConnectedCodeUnits", "2");
    }

    @Test
    void aMissingNameIsOneHoweverItIsSpelled() {
        JsonNode plan =
                plan(OBJECTS + "v1,view\nv2,view\nv3,view\nt,table", NEEDS + "v2,v1\nv1,s.ghost\nv2,[s].[GHOST]\nv3,t");

        assertThatPlan(plan)
                .has("/missingCodeUnits/totalCount", "1")
                .has("/missingCodeUnits/totalReferences", "2")
                .hasObject("v3", "missingCount", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"audit.deleted", "dbo.Inserted", "geo.dual"})
    void aTableNamedLikeABuiltInOneIsPlanned(String table) {
        ReadResult reading = read(
                given(files("needs.csv", "name,type,referenced_name,referenced_type\nv,view," + table + ",table")));

        assertThat(objects(reading)).containsExactlyInAnyOrder("v VIEW", table + " TABLE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total", "Summe", "Gesamtergebnis", "Somme:"})
    void aTotalIsNoObject(String label) {
        ReadResult reading = read(given(files("objects.csv", "name;type;rows\nt;table;5\n" + label + ";;5")));

        assertThat(objects(reading)).containsExactly("t TABLE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t, u", "t;u", "f(int), [u]"})
    void aListOfNeedsIsNotTakenForOneName(String list) {
        assertThatThrownBy(() -> read(given(files("needs.csv", "name|depends_on\nv|" + list))))
                .hasMessageContaining("line 2")
                .hasMessageContaining("may be several names");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[t, u]", "f(int, text)"})
    void aCommaInQuotesOrASignatureMakesNoList(String name) {
        assertThat(needs(read(given(files("needs.csv", "name|depends_on\nv|" + name)))))
                .hasSize(1);
    }

    @Test
    void scopeInDependenciesAloneIsNotIgnored() {
        assertThatThrownBy(() -> read(given(files("needs.csv", "name,in_scope,depends_on\nu,no,\nv,yes,t"))))
                .hasMessageContaining("can't say what is in scope");
    }

    @Test
    void aSelfReferenceIsOneExcludedEdge() {
        assertThatPlan(plan(OBJECTS + "t,table", NEEDS + "t,t\nt,[T]"))
                .has("/cycles", "[]")
                .has("/excludedEdges/total", "1");
    }

    @Test
    void anObjectFollowsItsSchemaAndDatabase() {
        assertThatPlan(plan(OBJECTS + "d.s.t,table\nd.s,schema\nd,database", NEEDS))
                .deploysExactly("d", "d.s", "d.s.t");
    }

    @Test
    void idsAreMadeDistinctOnlyWhereTheyClash() {
        ReadResult reading = read(given(files(
                "objects.csv", "schema,name,type\na.b,c,table\na,b.c,table\na,v,view",
                "dependencies.csv", "schema,name,referenced_schema,referenced_name\na,v,a.b,c")));

        assertThat(objects(reading)).containsExactly("a.b.c TABLE", "a.v VIEW", "a.b.c#TABLE TABLE");
        assertThat(needs(reading)).containsExactly("a.v -> a.b.c#TABLE");
    }

    @Test
    void oneNameInManySchemasGivesOneNeedEach() {
        StringBuilder objects = new StringBuilder();
        StringBuilder references = new StringBuilder();
        IntStream.range(0, 20_000).forEach(tenant -> {
            objects.append("s%d.t,table;s%d.v,view;".formatted(tenant, tenant));
            references.append("s%d.v,t;".formatted(tenant));
        });

        assertThat(needs(link(objects.toString(), references.toString())))
                .hasSize(20_000)
                .contains("s777.v -> s777.t");
    }
}
