package io.waveplan.intake.catalog;

import static io.waveplan.intake.catalog.CatalogFailuresTest.assertFails;
import static io.waveplan.intake.catalog.Catalogs.databaseWith;
import static io.waveplan.intake.catalog.Catalogs.needs;
import static io.waveplan.intake.catalog.Catalogs.objects;
import static io.waveplan.intake.catalog.Catalogs.read;
import static io.waveplan.intake.catalog.Catalogs.run;
import static io.waveplan.intake.catalog.Catalogs.script;
import static io.waveplan.intake.catalog.Catalogs.unit;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/**
 * Runs each vendor's own queries on stand-ins for its catalog views, in PostgreSQL. That tests the reader and the
 * queries' logic. It can't show that a real server takes the queries, or fills its views so.
 */
class OtherVendorsTest {
    private static final String SHOP = """
            insert into sys.schemas values (5, 'Sales');
            insert into sys.objects (object_id, schema_id, name, type, parent_object_id, is_ms_shipped) values
                (1, 5, 'Orders', 'U', 0, 0), (2, 5, 'Order Lines', 'U', 0, 0), (3, 1, 'IsValid', 'FN', 0, 0),
                (4, 5, 'CK_Orders', 'C', 1, 0), (5, 5, 'Load', 'P', 0, 0), (6, 5, 'Secret', 'P', 0, 0),
                (7, 5, 'Far', 'SN', 0, 0), (8, 1, 'sysdiagrams', 'U', 0, 1), (9, 5, 'Audit', 'TR', 1, 0);
            insert into sys.types values (257, 1, 'Money2', 0);
            insert into sys.columns values (2, 257, 60), (2, 56, 56);
            insert into sys.indexes values (1, 1, 'PK_Orders', 1), (1, 2, 'IX', 0), (2, 0, null, 0), (2, 2, 'IX', 0);
            insert into sys.foreign_keys values (2, 1, 1);
            insert into sys.synonyms values (7, 5, '[hq].[erp].[dbo].[Items]');
            insert into sys.sql_expression_dependencies values
                (4, 3, 'dbo', 'IsValid', null), (4, 1, 'Sales', 'Orders', null), (5, 1, 'Sales', 'Orders', null),
                (5, null, null, 'o', null), (6, null, 'dbo', 'Rates', 'FINANCE');
            insert into sys.sql_modules values
                (3, 'create function dbo.IsValid() returns bit as begin return 1 end'),
                (5, 'create proc Sales.Load as update o set n = 1 from Sales.Orders o join FINANCE..Rates r on 1 = 1'),
                (6, null), (9, 'create trigger Audit on Sales.Orders after insert as exec Sales.Secret');
            insert into sys.partitions values (1, 1, 10, 11, 600), (1, 1, 20, 21, 400), (1, 2, 30, 31, 1000);
            insert into sys.allocation_units values (11, 1, 5), (11, 3, 1), (10, 2, 2), (21, 1, 2), (31, 1, 99);
            insert into sys.triggers values ('OnDdl', 0)
            """;

    @Test
    void theManualsExportQueryForSqlServerListsNoAlias() throws IOException {
        String query = StringUtils.substringBetween(
                Files.readString(Path.of("docs/catalog-exports.md")), "become its table's.", ";");
        TestDatabase shop = new TestDatabase("shop", databaseWith(script("sqlserver-views"), SHOP))
                .run(
                        "create or replace function schema_name(int) returns text return (select name from sys.schemas where schema_id = $1)");

        assertThat(shop.column("select distinct referenced_entity_name from (%s) export".formatted(query)))
                .containsExactlyInAnyOrder("IsValid", "Orders", "Rates");
    }

    @Test
    void sqlServerIsReadDatabaseByDatabase() {
        String financeUrl = databaseWith(
                script("sqlserver-views"), "insert into sys.objects values (1, 1, 'Rates', 'U'), (2, 1, 'Other', 'U')");
        String finance = nameOf(financeUrl);
        String shopUrl = databaseWith(script("sqlserver-views"), SHOP.replace("FINANCE", finance));
        String shop = nameOf(shopUrl);
        run(shopUrl, "insert into sys.databases values ('%s'), ('%s')".formatted(shop, finance));
        String url = StandInDriver.urlFor(shopUrl);
        UnaryOperator<String> plain = line -> line.replace(shop + ".", "").replace(finance + ".", "finance.");

        ReadResult reading = read("sqlserver", url, List.of(), List.of());

        assertThat(objects(reading.estate()).stream().map(plain))
                .containsExactlyInAnyOrder(
                        "Sales SCHEMA",
                        "Sales.Orders TABLE",
                        "Sales.[Order Lines] TABLE",
                        "dbo.IsValid FUNCTION",
                        "Sales.Load PROCEDURE",
                        "Sales.Secret PROCEDURE flagged",
                        "Sales.Far SYNONYM",
                        "Sales.Audit TRIGGER",
                        "dbo.Money2 TYPE",
                        "Sales.IX(orders) INDEX",
                        "Sales.IX(order lines) INDEX",
                        "finance.dbo.Rates TABLE outOfScope",
                        "hq.erp.dbo.Items OTHER missing");
        assertThat(needs(reading.estate()).stream().map(plain))
                .containsExactlyInAnyOrder(
                        "Sales.Orders > dbo.IsValid [CHECK]",
                        "Sales.[Order Lines] > Sales.Orders [FOREIGN KEY]",
                        "Sales.[Order Lines] > dbo.Money2 [TYPE]",
                        "Sales.IX(orders) > Sales.Orders [INDEX]",
                        "Sales.IX(order lines) > Sales.[Order Lines] [INDEX]",
                        "Sales.Load > Sales.Orders [UPDATE]",
                        "Sales.Load > finance.dbo.Rates [SELECT]",
                        "Sales.Secret > finance.dbo.Rates",
                        "Sales.Audit > Sales.Orders [TRIGGER]",
                        "Sales.Audit > Sales.Secret [CALL]",
                        "Sales.Far > hq.erp.dbo.Items [SYNONYM]");
        assertThat(unit(reading.estate(), shop + ".Sales.Orders").volume())
                .isEqualTo(new Volume(1000L, 10L * 8192, null));
        assertThat(reading.warnings()).anyMatch(warning -> warning.contains("OnDdl"));

        assertThat(objects(read("sqlserver", url, List.of(shop, finance), List.of("[sales]", "dbo"))
                        .estate()))
                .contains(finance + ".dbo.Rates TABLE", finance + ".dbo.Other TABLE", shop + ".Sales.Orders TABLE");
        run(financeUrl, "update sys.rights set view_definition = 0");
        assertFails(
                () -> read("sqlserver", url, List.of(finance), List.of()), InputFault.NO_PRIVILEGE, "VIEW DEFINITION");
    }

    @Test
    void oracleHasItsSourceInLinesAndItsPackagesInHalves() {
        String url = databaseWith(script("oracle-views"), """
                insert into dba_users values ('HR', 'N'), ('IDLE', 'N'), ('SYS', 'Y');
                insert into dba_objects (owner, object_name, object_type) values
                    ('HR', 'EMP', 'TABLE'), ('HR', 'Dept', 'TABLE'), ('HR', 'PAY', 'PACKAGE'), ('HR', 'PAY', 'PACKAGE BODY'),
                    ('HR', 'HIDDEN', 'PROCEDURE'), ('HR', 'TOTALS', 'MATERIALIZED VIEW'), ('HR', 'TOTALS', 'TABLE'),
                    ('HR', 'STAFF', 'VIEW'), ('HR', 'DEPT_PK', 'INDEX'), ('HR', 'EMP', 'INDEX'), ('HR', 'BIN$x==$0', 'TABLE'),
                    ('PUBLIC', 'PEOPLE', 'SYNONYM'), ('SYS', 'STANDARD', 'PACKAGE');
                insert into dba_constraints values
                    ('HR', 'DEPT_PK', 'P', 'Dept', 'DEPT_PK', null, null), ('HR', 'FK', 'R', 'EMP', null, 'HR', 'DEPT_PK');
                insert into dba_indexes values ('HR', 'DEPT_PK', 'HR', 'Dept'), ('HR', 'EMP', 'HR', 'EMP');
                insert into dba_mviews values ('HR', 'TOTALS', 'select count(*) from emp');
                insert into dba_views values ('HR', 'STAFF', 'select id, name from people');
                insert into dba_tab_columns values ('HR', 'STAFF', 2, 'WHO'), ('HR', 'STAFF', 1, 'ID');
                insert into dba_dependencies values
                    ('HR', 'PAY', 'PACKAGE BODY', 'HR', 'EMP', 'TABLE', null), ('HR', 'PAY', 'PACKAGE BODY', 'HR', 'PAY', 'PACKAGE', null),
                    ('HR', 'PAY', 'PACKAGE BODY', 'SYS', 'STANDARD', 'PACKAGE', null),
                    ('HR', 'PAY', 'PACKAGE BODY', 'HR', 'DBMS_OUTPUT', 'NON-EXISTENT', null),
                    ('HR', 'HIDDEN', 'PROCEDURE', 'HR', 'TOTALS', 'TABLE', null), ('HR', 'HIDDEN', 'PROCEDURE', 'GL', 'BOOKS', 'TABLE', 'HQ'),
                    ('HR', 'TOTALS', 'MATERIALIZED VIEW', 'HR', 'EMP', 'TABLE', null),
                    ('HR', 'TOTALS', 'MATERIALIZED VIEW', 'HR', 'TOTALS', 'TABLE', null),
                    ('HR', 'STAFF', 'VIEW', 'PUBLIC', 'PEOPLE', 'SYNONYM', null), ('PUBLIC', 'PEOPLE', 'SYNONYM', 'HR', 'EMP', 'TABLE', null);
                insert into dba_source values
                    ('HR', 'PAY', 'PACKAGE BODY', 2, 'procedure run is begin delete from emp; end; end;'),
                    ('HR', 'PAY', 'PACKAGE BODY', 1, E'package body pay as -- monthly\\n'),
                    ('HR', 'PAY', 'PACKAGE', 1, 'package pay as procedure run; end;'),
                    ('HR', 'HIDDEN', 'PROCEDURE', 1, E'procedure hidden wrapped\\na000000\\n1f');
                insert into dba_tables values ('HR', 'EMP', 107), ('HR', 'Dept', null);
                insert into dba_segments values ('HR', 'EMP', 'TABLE', 65536), ('HR', 'EMP', 'INDEX', 1), ('HR', 'LOB1', 'LOBSEGMENT', 1000);
                insert into dba_lobs values ('HR', 'EMP', 'LOB1')
                """);

        Estate estate = read("oracle", url, List.of("orcl"), List.of("hr")).estate();

        assertThat(estate.units())
                .filteredOn(unit -> unit.type().category().equals("TABLE"))
                .map(Unit::volume)
                .containsExactly(Volume.UNKNOWN, new Volume(107L, 66_536L, null));
        assertThat(objects(estate))
                .containsExactlyInAnyOrder(
                        "HR SCHEMA",
                        "HR.EMP INDEX",
                        "HR.EMP#TABLE TABLE",
                        "HR.\"Dept\" TABLE",
                        "HR.PAY PACKAGE",
                        "HR.PAY#PACKAGE_BODY PACKAGE_BODY",
                        "HR.HIDDEN PROCEDURE flagged",
                        "HR.TOTALS MATERIALIZED_VIEW",
                        "HR.STAFF VIEW",
                        "PUBLIC.PEOPLE SYNONYM outOfScope",
                        "HQ.GL.BOOKS OTHER missing");
        assertThat(needs(estate))
                .containsExactlyInAnyOrder(
                        "HR.EMP > HR.EMP#TABLE [INDEX]",
                        "HR.EMP#TABLE > HR.\"Dept\" [FOREIGN KEY]",
                        "HR.PAY#PACKAGE_BODY > HR.PAY",
                        "HR.PAY#PACKAGE_BODY > HR.EMP#TABLE [DELETE]",
                        "HR.HIDDEN > HR.TOTALS",
                        "HR.HIDDEN > HQ.GL.BOOKS",
                        "HR.TOTALS > HR.EMP#TABLE",
                        "HR.STAFF > PUBLIC.PEOPLE",
                        "HR.STAFF > HR.EMP#TABLE");
        assertThat(unit(estate, "HR.STAFF").definition().sql())
                .isEqualTo("CREATE VIEW \"HR\".\"STAFF\" (\"ID\", \"WHO\") AS select id, name from people");
        assertThat(unit(estate, "HR.PAY#PACKAGE_BODY").definition().sql())
                .startsWith("CREATE OR REPLACE package body pay as -- monthly\nprocedure run");
    }

    @Test
    void teradataHasItsNeedsInItsTexts() {
        String url = databaseWith(script("teradata-views"), """
                insert into DBC.DatabasesV values ('DBC'), ('Mart'), ('Stage'), ('Raw');
                insert into DBC.TablesV values
                    ('Mart', 'Sales', 'T', 'alter table Sales add x int', null), ('Stage', 'Feed', 'O', null, null),
                    ('Raw', 'Stores', 'T', null, null), ('Mart', 'Long', 'V', 'replace view Long as sel * from Sa', 'R'),
                    ('Mart', 'Fill', 'M', 'replace macro Fill as (ins into Sales sel * from Stage.Feed;);', null),
                    ('Mart', 'Run "it"', 'P', null, null), ('Mart', 'NoSource', 'P', null, null), ('DBC', 'TablesV', 'V', null, null),
                    ('Mart', 'tax_1', 'F', 'replace function tax(n int) returns int specific tax_1 return n;', null);
                insert into DBC.FunctionsV values ('Mart', 'tax', 'tax_1');
                insert into DBC.TableTextV values ('Mart', 'Long', 2, 'les'), ('Mart', 'Long', 1, 'replace view Long as sel tax(n) from Sa');
                insert into DBC.Shown values ('"Mart"."NoSource"', 1, null);
                insert into DBC.Shown select '"Mart"."Run ' || repeat('"', 2) || 'it' || repeat('"', 3), * from (values
                    (1, E'replace procedure Mart.RunIt () begin -- nightly\\r'), (2, 'delete from Stage.Feed; end;')) pieces;
                insert into DBC.All_RI_ChildrenV values ('Mart', 'Sales', 'Raw', 'Stores'), ('Mart', 'Sales', 'Raw', 'Stores');
                insert into DBC.TableSizeV values ('Mart', 'Sales', 6e9), ('Mart', 'Sales', 5e9);
                insert into DBC.TableStatsV values ('Mart', 'Sales', 2e7), ('Mart', 'Sales', 1e7)
                """);

        Estate estate = read("teradata", StandInDriver.urlFor(url), List.of("MART"), List.of("stage"))
                .estate();

        assertThat(objects(estate))
                .containsExactlyInAnyOrder(
                        "Mart SCHEMA",
                        "Stage SCHEMA",
                        "Mart.Sales TABLE",
                        "Stage.Feed TABLE",
                        "Mart.Long VIEW",
                        "Mart.Fill MACRO",
                        "Mart.tax FUNCTION",
                        "Mart.\"Run \"\"it\"\"\" PROCEDURE",
                        "Mart.NoSource PROCEDURE flagged",
                        "Raw.Stores TABLE outOfScope");
        assertThat(needs(estate))
                .containsExactlyInAnyOrder(
                        "Mart.Sales > Raw.Stores [FOREIGN KEY]",
                        "Mart.Long > Mart.Sales [SELECT]",
                        "Mart.Long > Mart.tax [CALL]",
                        "Mart.Fill > Mart.Sales [INSERT]",
                        "Mart.Fill > Stage.Feed [SELECT]",
                        "Mart.\"Run \"\"it\"\"\" > Stage.Feed [DELETE]");
        assertThat(unit(estate, "Mart.Sales").volume()).isEqualTo(new Volume(20_000_000L, 11_000_000_000L, null));
    }

    @Test
    void ddlDuringAReadingWithoutASnapshotGivesAWarning() {
        String url = databaseWith(
                script("teradata-views"),
                "insert into DBC.DatabasesV values ('Mart'); insert into DBC.TablesV values ('Mart', 'Old', 'T')");
        InputLimits changing = InputLimits.DEFAULT.meteredBy(new InputLimits.MemoryMeter() {
            @Override
            public void counted(int units, int edges) {
                run(url, "insert into DBC.TablesV values ('Elsewhere', 'New', 'T')");
            }
        });

        ReadResult reading = new LiveCatalog(
                        Catalogs.connection("teradata", url, Duration.ofMinutes(1)), CatalogScope.DEFAULT)
                .read(changing, count -> {});

        assertThat(reading.warnings()).singleElement().asString().contains("while the catalog was read");
    }

    private static String nameOf(String url) {
        return StringUtils.substringAfterLast(StringUtils.substringBefore(url, '?'), '/');
    }
}
