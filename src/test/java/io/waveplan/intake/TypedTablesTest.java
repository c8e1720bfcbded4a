package io.waveplan.intake;

import static io.waveplan.testing.Inputs.assertRefused;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.needs;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.input.Input;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Packed;
import io.waveplan.testing.TestEstate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables whose meaning is easy to get wrong without any sign of it. In the cases, " / " ends a line. */
class TypedTablesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schema,name,type / s,x,trigger / dbo,x,table / s,v,view     | name,referenced_name / s.v,x                 | s.v -> dbo.x
            schema,name / a,t / b,t / a,v                               | schema,name,ref_schema,depends_on / a,v,b,t  | a.v -> b.t
            db,schema,name / A,s,t / B,s,t                              | db,name,referenced_db,depends_on / A,t,B,t   | A.s.t -> B.s.t
            Object Name,Type,Owner / s.t,table,Anna / s.v,view,Ben      | name,referenced_name / s.v,s.t               | s.v -> s.t
            owner,name,type / HR,T,TABLE / X,T,TABLE                    | name,referenced_name / X.T,HR.T              | X.T -> HR.T
            schema,name / s,s.t / s,v                                   | name,referenced_name / v,s.t                 | s.v -> s.t
            name,type / ΟΔΟΣ,table / v,view                             | name,referenced_name / v,οδοσ                | v -> ΟΔΟΣ
            name,type / t,table / v,view                                | name,depends_on / t,- / t,n/a / v,t          | v -> t
            name,type / t,table / v,view     | Database:,Shop,Schema:,dbo,Type:,all / name,referenced_name / v,t       | v -> t
            name,type / t,table / v,view     | SQL> select 1, name, referenced_name / name,referenced_name / v,t / SQL> spool off | v -> t
            """)
    void findsTheNeed(String objects, String dependencies, String need) {
        Input input = found(
                files("Dependency analysis - objects.csv", lines(objects), "dependencies.csv", lines(dependencies)));

        assertThat(needs(read(input))).containsExactly(need);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,object_id,type_desc / t,1,USER_TABLE / t,2,USER_TABLE | Add a 'schema' column
            object_name,type,referencing_object / orders,table,v       | which object needs which
            name,type,rows,depends_on / a,table,90000000,              | or give sizes
            name,type / #BEZUG!,table                                  | a formula's error
            """)
    void refusesWhatItWouldMisread(String table, String cause) {
        assertRefused(Inputs.given(files("a.csv", lines(table)))).hasMessageContaining(cause);
    }

    @Test
    void anExportIsNoInputWhateverItsName() {
        String export = lines("Order,Wave,Name,Type,Wave name / 1,1,removed,TABLE,Tables: removed");

        assertThat(objects(read(found(files("objects.csv", lines("name,type / t,table"), "objects-plan.csv", export)))))
                .containsExactly("t TABLE");
    }

    @Test
    void aListOfTablesWithRowCountsBesideAListOfViewsHoldsObjects() {
        Packed files = files(
                "tables.csv", lines("schema,name,rows / dbo,t,5"), "views.csv", lines("schema,name,type / dbo,v,view"));

        assertThat(objects(read(found(files)))).containsExactlyInAnyOrder("dbo.t TABLE", "dbo.v VIEW");
    }

    @Test
    void sizesUnderAnUnknownHeadingAreReported() {
        Packed project = Packed.registry("registry/", TestEstate.estate().table("t"))
                .add("sizes.csv", lines("name,Size (GB) / t,50"));

        assertThat(read(found(project)).warnings())
                .singleElement()
                .asString()
                .contains("sizes.csv", "no column headed rows");
    }

    private static String lines(String text) {
        return text.replace(" / ", "\n") + "\n";
    }
}
