package io.waveplan.intake;

import static io.waveplan.testing.Inputs.assertRefused;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.needs;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.plan;
import static io.waveplan.testing.Inputs.read;
import static io.waveplan.testing.Inputs.unit;
import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.intake.format.ReadResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the columns of plain tables and catalog exports mean. */
class TablesTest {
    @Test
    void readsEveryColumnOfTheObjects() {
        ReadResult reading = read(given(
                files("objects.csv", """
                in_scope,effort_hours,bytes,rows,id,database,schema,type,name,owner
                yes,2.5,4096,12,T-1,shop,dbo,USER_TABLE,orders,data team
                no,,,,V-1,shop,dbo,view,old,data team
                """, "dependencies.csv", "name,referenced_name,relation\nold,orders,SELECT")));

        assertThat(unit(reading, "T-1"))
                .isEqualTo(Unit.of("T-1", Name.of("shop", "dbo", "orders"), ObjectType.of("table"))
                        .withVolume(new Volume(12L, 4096L, 2.5)));
        assertThat(unit(reading, "V-1").exclusion()).isEqualTo(Exclusion.OUT_OF_SCOPE);
        assertThat(reading.estate().relations(0)).isEqualTo(Relations.of("SELECT"));
    }

    @Test
    void anOwnerIsASchemaOnlyInOraclesViews() {
        assertThat(objects(read(given(files("objects.csv", "name,type,owner\nt,table,finance")))))
                .containsExactly("t TABLE");
        assertThat(objects(read(given(files("o.csv", "OWNER,OBJECT_NAME,OBJECT_TYPE\nHR,T,TABLE")))))
                .containsExactly("HR.T TABLE");
    }

    @Test
    void twoListsOfOneObjectAddUp() {
        ReadResult reading = read(given(files(
                "objects.csv", "name,type\nt,table\nv,view\nt,table", "scope.csv", "name,in_scope\nv,no\nt,yes")));

        assertThat(objects(reading)).containsExactly("t TABLE");
    }

    @Test
    void aloneTheCallersAndTypedTargetsAreTheObjects() {
        ReadResult reading = read(given(
                files("d.csv", "name,type,referenced_name,referenced_type\np,PROC,t,U\np,PROC,cc,NULL\nq,PROC,,")));

        assertThat(objects(reading)).containsExactly("p PROCEDURE", "q PROCEDURE", "t TABLE");
        assertThat(needs(reading)).containsExactly("p -> cc (missing)", "p -> t");
    }

    @Test
    void withoutTypesEveryNameIsOneObject() {
        ReadResult reading =
                read(given(files("d.csv", "name,referenced_name\ns.v,[s].[t]\ns.w,V\nS.W,t\ns.w,sys.tables")));

        assertThat(objects(reading)).hasSize(3);
        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "s.v -> [s].[t]", "S.W -> s.v", "S.W -> [s].[t]", "S.W -> sys.tables (builtIn)");
        assertThat(reading.warnings()).singleElement().asString().contains("only in letter case");
    }

    @Test
    void reportsTheNeedsOfAnObjectThatIsNotListed() {
        JsonNode plan = plan("name,type\nt,table", "name,referenced_name\nstray,t\n(1 row affected)");

        assertThatPlan(plan)
                .deploysExactly("t")
                .has("/metadata/input/rowsRead", "3")
                .has("/metadata/input/rowsUsed", "1")
                .has("/metadata/input/rowsReported", "2")
                .has(
                        "/metadata/input/reportedRows/1",
                        "{'reason': 'unknownCaller', 'count': 1, 'firstFile': 'dependencies.csv', 'firstLine': 2}");
        assertThat(plan.at("/metadata/warnings/0").asString()).contains("dependencies.csv, line 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "source,target",
                "parent_name,child_name",
                "From,To",
                "name,dependent",
                "name,referencing_name",
                "id,referenced_name"
            })
    void refusesAHeaderThatLeavesTheDirectionInDoubt(String header) {
        assertRefused(found(files("objects.csv", "name,type\na,table\nb,view", "links.csv", header + "\na,b")))
                .hasMessageContainingAll("links.csv, line 1", "'name'", "'referenced_name'");
    }

    @Test
    void readsSqlServersView() {
        ReadResult reading = read(given(files("export.csv", """
                referencing_database_name,referencing_schema_name,referencing_entity_name,referencing_type_desc,\
                referenced_server_name,referenced_database_name,referenced_schema_name,referenced_entity_name,referenced_type_desc
                Shop,Sales,Load,SQL_STORED_PROCEDURE,NULL,NULL,Sales,Orders,USER_TABLE
                Shop,Sales,Load,SQL_STORED_PROCEDURE,NULL,NULL,NULL,recent,NULL
                Shop,Sales,Load,SQL_STORED_PROCEDURE,HQ,Shop,Sales,Orders,NULL
                Shop,Sales,Recent,VIEW,NULL,Shop,Sales,Orders,USER_TABLE
                """)));

        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "Shop.Sales.Load -> Shop.Sales.Orders", "Shop.Sales.Load -> Shop.Sales.Recent",
                        "Shop.Sales.Load -> HQ.Shop.Sales.Orders (missing)", "Shop.Sales.Recent -> Shop.Sales.Orders");
    }

    @Test
    void joinsSqlServersUnchangedViewsByNumber() {
        String view =
                "referencing_id,referencing_class_desc,referenced_schema_name,referenced_entity_name,referenced_id\n"
                        + "22,OBJECT_OR_COLUMN,dbo,t,11";

        ReadResult reading = read(given(
                files("a.csv", view, "b.csv", "name,object_id,type,type_desc\nt,11,U ,USER_TABLE\nv,22,V ,VIEW")));

        assertThat(needs(reading)).containsExactly("v -> t");
        assertRefused(given(files("a.csv", view))).hasMessageContainingAll("a.csv, line 2", "referencing_entity_name");
    }

    @Test
    void readsOraclesView() {
        ReadResult reading = read(given(files("export.csv", """
                "OWNER","NAME","TYPE","REFERENCED_OWNER","REFERENCED_NAME","REFERENCED_TYPE","REFERENCED_LINK_NAME","DEPENDENCY_TYPE"
                HR,PAY,PACKAGE BODY,HR,PAY,PACKAGE,,HARD
                HR,PAY,PACKAGE BODY,SYS,STANDARD,PACKAGE,,HARD
                HR,PAY,PACKAGE BODY,HR,DBMS_OUTPUT,NON-EXISTENT,,HARD
                HR,PAY,PACKAGE BODY,HR,TOTALS,TABLE,,HARD
                HR,TOTALS,MATERIALIZED VIEW,HR,EMP,TABLE,,REF
                HR,TOTALS,MATERIALIZED VIEW,HR,Emp,TABLE,,REF
                HR,TOTALS,MATERIALIZED VIEW,HR,EMP,TABLE,HQ,REF
                """)));

        assertThat(needs(reading))
                .containsExactlyInAnyOrder(
                        "HR.PAY#PACKAGE_BODY -> HR.PAY",
                        "HR.PAY#PACKAGE_BODY -> SYS.STANDARD (builtIn)",
                        "HR.PAY#PACKAGE_BODY -> HR.TOTALS",
                        "HR.TOTALS -> HR.EMP",
                        "HR.TOTALS -> HR.Emp",
                        "HR.TOTALS -> HQ.HR.EMP (missing)");
    }

    @Test
    void readsSnowflakesViewWhoseTargetsComeFirst() {
        ReadResult reading = read(given(files("result.csv", """
                REFERENCED_DATABASE,REFERENCED_SCHEMA,REFERENCED_OBJECT_NAME,REFERENCED_OBJECT_ID,REFERENCED_OBJECT_DOMAIN,\
                REFERENCING_DATABASE,REFERENCING_SCHEMA,REFERENCING_OBJECT_NAME,REFERENCING_OBJECT_ID,REFERENCING_OBJECT_DOMAIN,DEPENDENCY_TYPE
                RAW,PUBLIC,ORDERS,7,TABLE,MART,PUBLIC,ORDERS,9,VIEW,BY_NAME
                """)));

        assertThat(objects(reading)).containsExactly("MART.PUBLIC.ORDERS VIEW", "RAW.PUBLIC.ORDERS TABLE");
        assertThat(needs(reading)).containsExactly("MART.PUBLIC.ORDERS -> RAW.PUBLIC.ORDERS");
    }

    @Test
    void sizesDoNotDecideWhichObjectsThereAre() {
        ReadResult reading =
                read(found(files("deps.csv", "name,referenced_name\nv,t", "big.csv", "name,rows\nT,50\ngone,1")));

        assertThat(objects(reading)).containsExactly("t TABLE", "v OTHER");
        assertThat(unit(reading, "t").volume().rows()).isEqualTo(50);
        assertThat(reading.warnings()).singleElement().asString().contains("no object has", "big.csv, line 3");
    }
}
