package io.waveplan.database.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.source.SourceTable.ForeignKey;
import io.waveplan.database.source.SourceTable.SourceColumn;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.names.Identifiers;
import java.sql.Types;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The text that each dialect writes. The metadata of SQL Server, Oracle and Teradata is made up from their documents. */
class TargetDialectTest {
    private static final List<String> TARGETS = List.of("postgresql", "snowflake", "bigquery", "hive");
    private static final ObjectType TABLE = ObjectType.of("table");
    private static final ColumnType INT = new ColumnType(TypeFamily.INTEGER, 0, 0);

    @Test
    void aTargetIsKnownByItsUrl() {
        assertThat(Stream.of(
                                "jdbc:postgresql://h/d",
                                "jdbc:snowflake://o-a.snowflakecomputing.com/?db=D",
                                "jdbc:bigquery://https://www.googleapis.com/bigquery/v2:443;ProjectId=p",
                                "jdbc:hive2://h:10000/d",
                                "JDBC:Impala://h:21050")
                        .map(url -> dialect(url, "Oracle"))
                        .map(dialect -> dialect.displayName()
                                + (dialect.transactionalDdl().isPresent() ? " in a transaction" : "")))
                .containsExactly("PostgreSQL in a transaction", "Snowflake", "BigQuery", "Hive", "Impala");
        assertThat(TargetDialects.find("jdbc:mysql://postgresql/snowflake", "Oracle"))
                .isEmpty();
    }

    @Test
    void aNameKeepsItsCaseOnlyWhereTheSourceDependsOnIt() {
        assertNames(
                "SQL Server",
                "Shop.[dbo].[Orders]",
                "\"dbo\".\"orders\"",
                "\"DBO\".\"ORDERS\"",
                "`dbo`.`Orders`",
                "`dbo`.`orders`");
        assertNames("SQL Server", "[A b]", "\"A b\"", "\"A b\"", "`A b`", "`a b`");
        assertNames("Oracle", "\"HR\".\"Emp\"", "\"hr\".\"Emp\"", "\"HR\".\"Emp\"", "`HR`.`Emp`", "`hr`.`emp`");
        assertNames("PostgreSQL", "\"hr\".\"EMP\"", "\"hr\".\"EMP\"", "\"HR\".\"EMP\"", "`hr`.`EMP`", "`hr`.`emp`");
        assertNames(
                "PostgreSQL",
                "\"a\"\"`\\(b)\"",
                "\"a\"\"`\\(b)\"",
                "\"a\"\"`\\(b)\"",
                "`a\"\\`\\\\(b)`",
                "`a\"``\\(b)`");

        assertThatThrownBy(() -> quoted("postgresql", "Oracle", "é".repeat(32))).hasMessageContaining("cut the name");
        assertThatThrownBy(() -> quoted("bigquery", "Oracle", "s.\"a.b\"")).hasMessageContaining("no dot");
        assertThatThrownBy(() -> quoted("impala", "Oracle", "\"a b\"")).hasMessageContaining("only ASCII letters");
    }

    /** A star marks a type that comes with a note, and a dash a refusal. */
    @Test
    void aTypeHoldsEveryValueOrSaysWhatItLoses() {
        assertTypes("SQL Server", Types.TINYINT, "tinyint", 3, 0, "SMALLINT | NUMBER(38, 0) | INT64 | SMALLINT");
        assertTypes("SQL Server", Types.BIT, "bit", 1, 0, "BOOLEAN | BOOLEAN | BOOL | BOOLEAN");
        assertTypes(
                "SQL Server",
                Types.DECIMAL,
                "money",
                19,
                4,
                "NUMERIC(19, 4) | NUMBER(19, 4) | NUMERIC(19, 4) | DECIMAL(19, 4)");
        assertTypes(
                "SQL Server",
                Types.DECIMAL,
                "decimal",
                38,
                38,
                "NUMERIC(38, 38) | DECFLOAT | BIGNUMERIC(38, 38) | DECIMAL(38, 38)");
        assertTypes(
                "SQL Server",
                Types.NVARCHAR,
                "nvarchar",
                1_073_741_823,
                0,
                "TEXT | VARCHAR(134217728)* | STRING | STRING");
        assertTypes(
                "SQL Server",
                Types.TIMESTAMP,
                "datetime2",
                27,
                7,
                "TIMESTAMP(6)* | TIMESTAMP_NTZ(7) | DATETIME* | TIMESTAMP");
        assertTypes(
                "SQL Server",
                -155,
                "datetimeoffset",
                30,
                3,
                "TIMESTAMPTZ(3)* | TIMESTAMP_TZ(3) | TIMESTAMP* | STRING*");
        assertTypes("SQL Server", Types.BINARY, "timestamp", 8, 0, "BYTEA | BINARY(8) | BYTES(8) | BINARY");
        assertTypes("SQL Server", Types.VARBINARY, "hierarchyid", 892, 0, "- | - | - | -");
        assertTypes("Oracle", Types.NUMERIC, "NUMBER", 0, -127, "NUMERIC | DECFLOAT* | BIGNUMERIC* | -");
        assertTypes("Oracle", Types.NUMERIC, "NUMBER", 126, -127, "NUMERIC | DECFLOAT* | BIGNUMERIC* | -");
        assertTypes(
                "Oracle",
                Types.NUMERIC,
                "NUMBER",
                38,
                0,
                "NUMERIC(38, 0) | NUMBER(38, 0) | BIGNUMERIC(38, 0) | DECIMAL(38, 0)");
        assertTypes("Oracle", Types.NUMERIC, "NUMBER", 38, -2, "NUMERIC(40, 0) | - | - | -");
        assertTypes("Oracle", Types.DATE, "DATE", 7, 0, "TIMESTAMP(0) | TIMESTAMP_NTZ(0) | DATETIME | TIMESTAMP");
        assertTypes("Oracle", 101, "BINARY_DOUBLE", 0, 0, "DOUBLE PRECISION | FLOAT | FLOAT64 | DOUBLE");
        assertTypes("Teradata", Types.FLOAT, "FLOAT", 15, 0, "DOUBLE PRECISION | FLOAT | FLOAT64 | DOUBLE");
        assertTypes("Teradata", Types.NUMERIC, "NUMBER", 40, 0, "NUMERIC | DECFLOAT* | BIGNUMERIC* | -");
        assertTypes("Teradata", Types.CHAR, "CHAR", 10, 0, "CHAR(10) | VARCHAR(10) | STRING(10) | STRING");
        assertTypes("Teradata", Types.STRUCT, "PERIOD(DATE)", 28, 0, "- | - | - | -");
        assertTypes(
                "PostgreSQL",
                Types.TIMESTAMP,
                "timestamptz",
                35,
                6,
                "TIMESTAMPTZ(6) | TIMESTAMP_TZ(6) | TIMESTAMP | STRING*");
        assertTypes("MariaDB", Types.INTEGER, "INTEGER UNSIGNED", 10, 0, "BIGINT | NUMBER(38, 0) | INT64 | BIGINT");
        assertTypes(
                "MariaDB",
                Types.BIGINT,
                "BIGINT UNSIGNED",
                20,
                0,
                "NUMERIC(20, 0) | NUMBER(20, 0) | NUMERIC(20, 0) | DECIMAL(20, 0)");
        assertTypes("MariaDB", Types.BIT, "BIT", 8, 0, "BYTEA | BINARY(67108864)* | BYTES | BINARY");
        assertTypes("MariaDB", Types.DATE, "YEAR", 4, 0, "SMALLINT | NUMBER(38, 0) | INT64 | SMALLINT");
        assertTypes(
                "MySQL", Types.TIMESTAMP, "DATETIME", 26, 0, "TIMESTAMP(6) | TIMESTAMP_NTZ(6) | DATETIME | TIMESTAMP");
        assertTypes("H2", Types.NUMERIC, "DECFLOAT", 40, 0, "NUMERIC | DECFLOAT* | BIGNUMERIC* | -");
        assertTypes("PostgreSQL", Types.NUMERIC, "numeric", 50, 12, "NUMERIC(50, 12) | - | BIGNUMERIC(50, 12) | -");
    }

    @Test
    void aTableHasTheKeysAndRulesThatItsTargetKnows() {
        ForeignKey toOrders = keyTo("Orders", "FK_Order", INT);
        SourceTable table = new SourceTable(
                Name.of("Shop", "dbo", "Lines"),
                List.of(
                        new SourceColumn("Id", "int", INT, false, null, true, false),
                        new SourceColumn(
                                "Open", "bit", new ColumnType(TypeFamily.BOOLEAN, 0, 0), true, "((1))", false, false)),
                List.of("Id"),
                List.of(List.of("Open")),
                List.of(toOrders, keyTo("Lines", "", INT)));

        assertThat(ddl("snowflake", table)).isEqualToIgnoringWhitespace("""
                CREATE TABLE "DBO"."LINES" ("ID" NUMBER(38, 0) NOT NULL, "OPEN" BOOLEAN DEFAULT TRUE, PRIMARY KEY ("ID"), UNIQUE ("OPEN"))
                ALTER TABLE "DBO"."LINES" ADD CONSTRAINT "FK_ORDER" FOREIGN KEY ("ID") REFERENCES "DBO"."ORDERS" ("ID")
                ALTER TABLE "DBO"."LINES" ADD CONSTRAINT "LINES_FK2" FOREIGN KEY ("ID") REFERENCES "DBO"."LINES" ("ID")""");
        assertThat(ddl("bigquery", table)).isEqualToIgnoringWhitespace("""
                CREATE TABLE `dbo`.`Lines` (`Id` INT64 NOT NULL, `Open` BOOL DEFAULT TRUE, PRIMARY KEY (`Id`) NOT ENFORCED)
                ALTER TABLE `dbo`.`Lines` ADD CONSTRAINT `FK_Order` FOREIGN KEY (`Id`) REFERENCES `dbo`.`Orders` (`Id`) NOT ENFORCED""");
        assertThat(ddl("impala", table))
                .isEqualToIgnoringWhitespace(
                        "CREATE TABLE `dbo`.`lines` (`id` INT, `open` BOOLEAN, PRIMARY KEY (`id`) DISABLE NOVALIDATE) STORED AS PARQUET");
        assertThat(ddl("hive", table)).endsWith("REFERENCES `dbo`.`orders` (`id`) DISABLE NOVALIDATE");
        assertThat(dialect("bigquery", "SQL Server").createTable(table).losses())
                .map(loss -> loss.kind().word() + " " + loss.detail())
                .containsExactly(
                        "identity Id (int): no longer numbers new rows by itself.",
                        "key The unique key on Open is left out, as BigQuery can't have it.",
                        "key The foreign key on Id is left out, as BigQuery can't have it.",
                        "keyEnforcement BigQuery does not enforce keys, nor act on a parent's change.");
    }

    @Test
    void aKeyToAnotherTypeIsLeftOutWhereTheTargetWouldRefuseIt() {
        assertThat(targetsThatTake(keyTo("Orders", "k", new ColumnType(TypeFamily.BIGINT, 0, 0))))
                .containsExactly("postgresql", "snowflake", "bigquery");
        assertThat(targetsThatTake(keyTo("Orders", "k", new ColumnType(TypeFamily.DECIMAL, 12, 0))))
                .containsExactly("postgresql");
    }

    @Test
    void aKeyWhoseNameDoesNotFitGetsAnother() {
        assertThat(ddl("bigquery", tableOf("Id", keyTo("Orders", "[FK_dbo.Lines_dbo.Orders]", INT))))
                .contains("CONSTRAINT `Lines_fk1` FOREIGN");
        assertThat(ddl("postgresql", tableOf("Id", keyTo("Orders", "FK_" + "x".repeat(70), INT))))
                .contains("CONSTRAINT \"lines_fk1\" FOREIGN");
    }

    @Test
    void hiveGetsOrcForAColumnThatParquetCannotName() {
        assertThat(ddl("hive", tableOf("\"Order Date\""))).endsWith("STORED AS ORC");
        assertThat(ddl("hive", tableOf("OrderDate"))).endsWith("STORED AS PARQUET");
    }

    @Test
    void twoColumnsMayNotBecomeOne() {
        ColumnType type = DatabaseTypes.forDialect("postgresql").source().columnType(Types.INTEGER, "int4", 10, 0);
        List<SourceColumn> columns = Stream.of("id", "\"ID\"")
                .map(name -> new SourceColumn(name, "int4", type, true, null, false, false))
                .toList();
        SourceTable table = new SourceTable(Name.of("t"), columns, List.of(), List.of(), List.of());

        for (String target : List.of("snowflake", "bigquery", "hive")) {
            assertThatThrownBy(() -> dialect(target, "PostgreSQL").createTable(table))
                    .hasMessageContaining("id and \"ID\" of t would have one name");
        }
    }

    @Test
    void onlyAnAccountOfAnOrganizationHasALink() {
        TargetDialect snowflake = dialect("snowflake", "SQL Server");
        TargetLocation location = snowflake.location("ACME-PROD_1", "SHOP", "PUBLIC");
        TargetName name = snowflake.nameOf(Name.of("Old", "[a/b]", "Orders"));

        assertThat(location.link())
                .isEqualTo("https://app.snowflake.com/ACME/PROD_1/#/data/databases/SHOP/schemas/PUBLIC");
        assertThat(snowflake.locationOf(location, TABLE, name).link()).endsWith("/databases/SHOP/schemas/a%2Fb");
        assertThat(snowflake.fullName(location, TABLE, name)).isEqualTo("SHOP.\"a/b\".ORDERS");
        assertThat(snowflake.location("XY12345", "SHOP", "PUBLIC").link()).isNull();
    }

    private static ForeignKey keyTo(String parent, String name, ColumnType type) {
        return new ForeignKey(
                name,
                List.of("Id"),
                Name.of("", "dbo", parent),
                List.of("Id"),
                List.of(type),
                true,
                List.of("ON DELETE CASCADE"));
    }

    private static SourceTable tableOf(String column, ForeignKey... keys) {
        return new SourceTable(
                Name.of("", "dbo", "Lines"),
                List.of(new SourceColumn(column, "int", INT, true, null, false, false)),
                List.of(),
                List.of(),
                List.of(keys));
    }

    private static Stream<String> targetsThatTake(ForeignKey key) {
        return TARGETS.stream().filter(target -> ddl(target, tableOf("Id", key)).contains("FOREIGN KEY"));
    }

    private static void assertNames(String source, String name, String... expected) {
        assertThat(TARGETS.stream().map(target -> quoted(target, source, name))).containsExactly(expected);
    }

    private static void assertTypes(String source, int jdbcType, String name, int size, int scale, String expected) {
        ColumnType type = DatabaseTypes.mentionedIn(source).source().columnType(jdbcType, name, size, scale);
        Stream<String> types = TARGETS.stream().map(target -> {
            ColumnReport report = ColumnReport.unread();
            return Objects.toString(dialect(target, source).typeFor(type, report), "-")
                    + (report.losses().isEmpty() && report.limits().isEmpty() ? "" : "*");
        });
        assertThat(types.collect(Collectors.joining(" | ")))
                .as("%s %s", source, name)
                .isEqualTo(expected);
    }

    private static String ddl(String target, SourceTable table) {
        TargetDialect dialect = dialect(target, "SQL Server");
        return dialect.createTable(table).sql()
                + table.foreignKeys().stream()
                        .flatMap(key -> dialect.addForeignKey(table, key).stream())
                        .collect(Collectors.joining());
    }

    private static String quoted(String target, String source, String name) {
        TargetDialect dialect = dialect(target, source);
        return dialect.quote(dialect.nameOf(Identifiers.parse(name)));
    }

    private static TargetDialect dialect(String target, String source) {
        return TargetDialects.of(target, source);
    }
}
