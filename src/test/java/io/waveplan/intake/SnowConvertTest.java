package io.waveplan.intake;

import static io.waveplan.testing.Inputs.assertRefused;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.needs;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.read;
import static io.waveplan.testing.Inputs.unit;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.ConversionStatus;
import io.waveplan.estate.Exclusion;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.testing.Packed;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SnowConvertTest {
    private static final String UNITS = "Category,CodeUnit,CodeUnitId,FileName,LineNumber,EWI,ConversionStatus\n";
    private static final String REFERENCES =
            "FileName,Caller_CodeUnit,Caller_CodeUnit_FullName,Referenced_Element_Type,Referenced_Element_FullName,Relation_Type\n";
    private static final String NONE = "No object references found";

    private static String tables(String... names) {
        return UNITS
                + Stream.of(names)
                        .map("TABLE,CREATE TABLE,%s,a.sql,1,N/A,Success\n"::formatted)
                        .collect(Collectors.joining());
    }

    @Test
    void objectsAreTheCreateStatements() {
        ReadResult reading = read(found(files(
                "TopLevelCodeUnits.NA.csv", UNITS + """
                TABLE,ALTER TABLE,[s].[lines],a.sql,9,N/A,Success
                TABLE,CREATE TABLE,[s].[lines],a.sql,1,N/A,Success
                TABLE,CREATE TABLE,[s].[lines],b.sql,1,SSC-EWI-0001,Partial
                TABLE,CREATE TABLE,[s].[orders],a.sql,5,N/A,Success
                PROCEDURE,CREATE OR ALTER PROCEDURE,[s].[load],c.sql,1,N/A,Success
                OUT OF SCOPE,CREATE TRIGGER,[s].[audit],c.sql,20,N/A,N/A
                DML,INSERT,N/A,d.sql,3,N/A,Success
                """,
                "ObjectReferences.NA.csv", REFERENCES + """
                a.sql,ALTER TABLE,[s].[lines],CREATE TABLE,[s].[orders],FOREIGN KEY
                d.sql,INSERT,N/A,CREATE TABLE,[s].[orders],INSERT
                c.sql,CREATE PROCEDURE,[s].[load],MISSING,LINES,INSERT
                c.sql,CREATE PROCEDURE,[s].[load],MISSING,s.rates,SELECT - FROM
                """,
                "MissingObjectReferences.NA.csv", """
                Caller_CodeUnit,Caller_CodeUnit_FullName,Referenced_Element_FullName,Relation_Type
                CREATE PROCEDURE,[s].[load],s.log,EXECUTE
                """)));

        assertThat(objects(reading)).containsExactly("[s].[lines] TABLE", "[s].[load] PROCEDURE", "[s].[orders] TABLE");
        assertThat(needs(reading))
                .containsExactly(
                        "[s].[lines] -> [s].[orders]",
                        "[s].[load] -> [s].[lines]",
                        "[s].[load] -> s.log (missing)",
                        "[s].[load] -> s.rates (missing)");
        assertThat(unit(reading, "[s].[lines]").conversionStatus()).isEqualTo(ConversionStatus.REQUIRE_ATTENTION);
        assertThat(unit(reading, "[s].[audit]").exclusion()).isEqualTo(Exclusion.OUT_OF_SCOPE);
        assertThat(unit(reading, "d.sql:3").exclusion()).isEqualTo(Exclusion.NOT_DEPLOYABLE);
        assertThat(List.of(
                        reading.rows().read(),
                        reading.rows().used(),
                        reading.rows().reportedCount()))
                .containsExactly(12L, 9L, 3L);
    }

    @Test
    void anSsisPackageHasTheNeedsOfItsComponents() {
        ReadResult reading = read(found(files(
                "TopLevelCodeUnits.20260131.093000.csv",
                tables("dbo.t"),
                "ObjectReferences.20260131.093000.csv",
                REFERENCES + """
                etl\\Load.dtsx,ETL PROCESS,Package\\Flow\\Source,CREATE TABLE,dbo.t,SELECT - FROM
                etl\\Other.dtsx,ETL PROCESS,Package\\Task,CREATE TABLE,dbo.t,INSERT
                """,
                "ETL.Elements.NA.csv",
                """
                Technology,Subtype,FullName,FileName,Status
                SSIS,Package,Load,etl/Load.dtsx,Success
                SSIS,Microsoft.Pipeline,Package\\Flow,etl/Load.dtsx,Success
                SSIS,Package,Idle,etl/Idle.dtsx,Partial
                """)));

        assertThat(objects(reading))
                .containsExactlyInAnyOrder(
                        "dbo.t TABLE", "etl/Load.dtsx ETL", "etl/Idle.dtsx ETL", "etl/Other.dtsx ETL");
        assertThat(needs(reading)).containsExactly("etl/Load.dtsx -> dbo.t", "etl/Other.dtsx -> dbo.t");
        assertThat(unit(reading, "etl/Load.dtsx").conversionStatus()).isEqualTo(ConversionStatus.SUCCESS);
    }

    @Test
    void takesTheNewestWholeRunAndSaysSo() {
        ReadResult reading = read(found(files(
                "TopLevelCodeUnits.20250101.000000.csv",
                "damaged",
                "ObjectReferences.20250101.000000.csv",
                NONE,
                "TopLevelCodeUnits.20260101.000000.csv",
                tables("whole"),
                "ObjectReferences.20260101.000000.csv",
                NONE,
                "TopLevelCodeUnits.20260202.000000.csv",
                tables("half"))));

        assertThat(objects(reading)).containsExactly("whole TABLE");
        assertThat(reading.warnings()).first().asString().contains("Planned: 20260101.000000");
    }

    @Test
    void runsInOtherFoldersAreEarlierTriesOrMoreCode() {
        Packed files = new Packed();
        Map.of(
                        "first/%s.20260101.000000.csv",
                        tables("a", "b", "dropped"),
                        "second/%s.20260202.000000.csv",
                        tables("a", "b"),
                        "hr/%s.20250101.000000.csv",
                        tables("staff"))
                .forEach((name, units) -> files.add(name.formatted("TopLevelCodeUnits"), units)
                        .add(name.formatted("ObjectReferences"), NONE));

        assertThat(objects(read(found(files)))).containsExactly("a TABLE", "b TABLE", "staff TABLE");
    }

    @Test
    void knowsRenamedReportsByTheirColumns() {
        ReadResult reading = read(given(files(
                "1.csv", tables("a", "b"), "2.csv", REFERENCES + "a.sql,CREATE TABLE,a,CREATE TABLE,b,FOREIGN KEY")));

        assertThat(needs(reading)).containsExactly("a -> b");
    }

    @Test
    void aRowOfTotalsIsNoStatement() {
        ReadResult reading = read(found(
                files("TopLevelCodeUnits.NA.csv", tables("a") + "Total,,,,1,,", "ObjectReferences.NA.csv", NONE)));

        assertThat(reading.estate().units()).hasSize(1);
        assertThat(reading.rows().reportedCount()).isOne();
    }

    @Test
    void refusesARunWithoutItsReferences() {
        assertRefused(found(files("TopLevelCodeUnits.NA.csv", tables("a"))))
                .hasMessageContaining("needs both TopLevelCodeUnits and ObjectReferences");
        assertRefused(found(files("TopLevelCodeUnits.NA.csv", tables("a"), "ObjectReferences.NA.csv", "")))
                .hasMessageContainingAll("ObjectReferences.NA.csv, line 1", "Caller_CodeUnit_FullName");
    }
}
