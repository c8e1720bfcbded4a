package io.waveplan.database.target;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.ConnectionSettings;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.TableComparison.DifferingRow;
import io.waveplan.estate.Name;
import io.waveplan.testing.MariaDb;
import io.waveplan.testing.TestDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables on real servers are copied, damaged and compared. A source under the dialect "other" is streamed. */
class TableComparisonTest {

    private static final TestDatabase SOURCE = TestDatabase.create("source");
    private static final TestDatabase TARGET = TestDatabase.create("target");

    /** A type on both vendors, with values that all differ, and that a careless hash would take for equal. */
    private record Kind(String postgres, String mariaDb, List<String> values) {
        Kind(String postgres, String mariaDb, String values) {
            this(postgres, mariaDb, List.of((values + "|null").split("\\|")));
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind("bigint", "bigint", "0|1|-1|4294967296|4294967297|-9223372036854775807"),
            new Kind("numeric(20, 6)", "decimal(20, 6)", "0|1.5|-1.5|15|15000|1.500001|0.00015"),
            new Kind("float8", "double", "0|0.1|0.10000000000000002|-0.1|1e300|1e-300"),
            new Kind("real", "float", "0|0.1|0.100000009|16777216|16777218"),
            new Kind("boolean", "boolean", "true|false"),
            new Kind("text", "text", "''|' '|'a'|'A'|'a '|'ab'|'ba'|'é'|'e'|'null'|'NULL'"),
            new Kind("char(3)", "char(3)", "''|'a'|' a'|'A'"),
            new Kind("bytea", "blob", "''|'a'|'61'|'A'"),
            new Kind("date", "date", "'1500-02-28'|'2000-01-01'|'2000-01-02'"),
            new Kind("time", "time(6)", "'00:00:00'|'00:00:00.000001'|'23:59:59.999999'"),
            new Kind(
                    "timestamp",
                    "datetime(6)",
                    "'2000-01-01 00:00:00.000001'|'2000-01-01 01:11:34.967296'|'2026-03-29 02:30:00'|'2026-03-29 03:30:00'"));

    /** The table {@code t} of two databases. */
    private static final class Sides implements AutoCloseable {
        private final DatabaseConnection source;
        private final DatabaseConnection target;
        private final TargetDialect dialect;

        Sides(String sourceDialect, TestDatabase source, TestDatabase target) throws SQLException {
            this.source = open(sourceDialect, source);
            this.target = open("postgresql", target);
            this.dialect = TargetDialects.of("postgresql", sourceDialect);
            this.source.makeReadOnly();
        }

        Sides copy() throws SQLException {
            pair().copy(new ForgetfulJournal());
            return this;
        }

        TableComparison compare(LossKind... accepted) throws SQLException {
            try {
                return pair().compare(Set.of(accepted));
            } finally {
                for (DatabaseConnection side : List.of(source, target)) {
                    if (!side.jdbc().isClosed() && !side.jdbc().getAutoCommit()) {
                        side.jdbc().rollback();
                    }
                }
            }
        }

        /** The damage lasts until the next comparison. Returns whether it has changed anything. */
        boolean damage(String sql) throws SQLException {
            target.jdbc().setAutoCommit(false);
            String rows = "select md5(string_agg(t::text, '' order by t::text)) from t";
            String before = target.queryValue(rows);
            target.execute(sql);
            return !target.queryValue(rows).equals(before);
        }

        private TablePair pair() throws SQLException {
            return TablePair.of(source, Name.of("t"), target, new TargetName("", "", "t", null), dialect);
        }

        private static DatabaseConnection open(String dialect, TestDatabase database) {
            Duration patience = Duration.ofMinutes(1);
            return DatabaseConnection.open(
                    new ConnectionSettings(database.name(), dialect, database.url(), "", "", patience, patience));
        }

        @Override
        public void close() {
            source.close();
            target.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"postgresql, UTF8", "postgresql, LATIN1", "other, UTF8", "mariadb, UTF8"})
    void anySingleDamageIsCaught(String dialect, String encoding) throws SQLException {
        boolean mariaDb = dialect.equals("mariadb");
        TestDatabase source = mariaDb ? MariaDb.create("source") : SOURCE;
        TestDatabase target = encoding.equals("UTF8") ? TARGET : withEncoding(encoding);
        int caught = 0;
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            boolean keyed = seed % 2 == 0;
            List<Kind> kinds = new ArrayList<>();
            for (int at = 0; at < 3; at++) {
                // Each kind comes up, and twice, so that two columns can swap their values.
                kinds.addAll(Collections.nCopies(2, KINDS.get((seed * 3 + at) % KINDS.size())));
            }
            recreate(source, tableOf(kinds, keyed, mariaDb), rowsOf(kinds, keyed, random));
            recreate(target, tableOf(kinds, keyed, false).replace("primary key", ""));
            try (Sides sides = new Sides(dialect, source, target).copy()) {
                assertThat(sides.compare().equal()).as("seed %d", seed).isTrue();
                for (int round = 0; round < 18; round++) {
                    int column = random.nextInt(kinds.size());
                    String damage = damageOf(round % 9, column, kinds.get(column), random);
                    boolean damaged = sides.damage(damage);
                    TableComparison result = sides.compare();
                    assertThat(result.equal()).as("seed %d: %s", seed, damage).isEqualTo(!damaged);
                    assertThat(result.examples().isEmpty()).isEqualTo(!damaged);
                    if (damaged && (round % 9 < 3 || (round % 9 == 3 && keyed))) {
                        assertThat(namesIn(result))
                                .as("seed %d: %s", seed, damage)
                                .containsExactly("c" + column);
                    }
                    caught += damaged ? 1 : 0;
                }
            }
        }
        assertThat(caught).isGreaterThan(110);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "other"})
    void theKeysOfAFewRowsAreFoundAmongMoreThanAreListed(String dialect) throws SQLException {
        recreate(
                SOURCE,
                "create table t (note text, a int, b text, unique (b, a))",
                "insert into t select 'x', n, 'k' from generate_series(1, 30000) n");
        recreate(TARGET, "create table t (a int, b text, note text)");
        try (Sides sides = new Sides(dialect, SOURCE, TARGET).copy()) {
            sides.damage("""
                    update t set note = '' where a = 7; delete from t where a = 20000;
                    insert into t values (0, 'k', 'x'), (9, 'k', 'x')""");
            TableComparison result = sides.compare();

            assertThat(result.key()).containsExactly("b", "a");
            assertThat(namesIn(result)).containsExactly("note");
            assertThat(result.examples())
                    .containsExactly(
                            new DifferingRow("k, 0", 0, 1),
                            new DifferingRow("k, 7", 1, 1),
                            new DifferingRow("k, 9", 1, 2),
                            new DifferingRow("k, 20000", 1, 0));
            sides.damage("update t set note = null");
            assertThat(sides.compare().examples()).hasSize(5);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "other"})
    void equalRowsDoNotCancel(String dialect) throws SQLException {
        recreate(SOURCE, "create table t as select 1 n from generate_series(1, 20000)");
        recreate(TARGET, "create table t as select 2 n from generate_series(1, 20000)");
        try (Sides sides = new Sides(dialect, SOURCE, TARGET)) {
            assertThat(sides.compare().examples())
                    .containsExactly(new DifferingRow("1", 20_000, 0), new DifferingRow("2", 0, 20_000));
        }
    }

    /** The last field is what it takes to pass: nothing, a kind of loss, or more than can be accepted. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.5::numeric(3, 1)                    | numeric(9, 4)  |
            100::numeric                          | int            |
            7                                     | text           |
            0.1::real                             | float8         |
            0.1::float8                           | numeric        |
            'NaN'::float8                         | real           |
            1                                     | boolean        |
            true                                  | text           |
            'a'::char(4)                          | text           |
            'a'::text                             | char(4)        |
            '{"b": 1.0,  "a": [null, "x"]}'::json | jsonb          |
            '{"b": 1,  "a": 2}'::jsonb            | text           |
            upper(gen_random_uuid()::text)        | uuid           |
            '\\x00ff'::bytea                      | text           |
            date '2026-03-29'                     | timestamptz    |
            timestamp '2026-03-29 02:30:00.25'    | timestamptz(2) |
            timestamptz '2026-01-01 00:00+05'     | timestamp      |
            timestamptz '2026-01-01 00:00+05'     | text           |
            1.255::numeric(6, 3)                  | numeric(6, 2)  | DECIMAL_PLACES
            -1.255::numeric                       | numeric(6, 2)  | DECIMAL_PLACES
            0.123456789012::float8                | real           | DECIMAL_PLACES
            9007199254740993                      | float8         | DECIMAL_PLACES
            timestamp '1999-01-01 00:00:00.5'     | timestamp(0)   | FRACTIONAL_SECONDS
            timestamptz '2026-01-01 00:00:00.129' | timestamptz(2) | FRACTIONAL_SECONDS
            time '10:00:00.75'                    | time(1)        | FRACTIONAL_SECONDS
            'abc  '::text                         | varchar(3)     | never
            'a '::text                            | char(4)        | never
            '007'::text                           | int            | never
            '{"a": 1, "a": 2}'::json              | jsonb          | never
            timestamp '2026-01-01 10:00'          | time           | never""")
    void onlyRepresentationAndAcceptedLossesMayDiffer(String value, String type, String needs) throws SQLException {
        recreate(SOURCE, "create table t as select " + value + " v");
        for (String dialect : List.of("postgresql", "other")) {
            recreate(TARGET, "create table t (v " + type + ")");
            try (Sides sides = new Sides(dialect, SOURCE, TARGET).copy()) {
                TableComparison result = sides.compare();

                assertThat(namesIn(result)).as(dialect).isEqualTo(needs == null ? List.of() : List.of("v"));
                assertThat(result.losses())
                        .as(dialect)
                        .filteredOn(kind -> kind != LossKind.TIME_ZONE)
                        .map(LossKind::name)
                        .isEqualTo(needs == null || needs.equals("never") ? List.of() : List.of(needs));
                LossKind[] others = Stream.of(LossKind.values())
                        .filter(kind -> !kind.name().equals(needs))
                        .toArray(LossKind[]::new);
                assertThat(sides.compare(others).equal()).as(dialect).isEqualTo(needs == null);
                assertThat(sides.compare(LossKind.values()).equal()).as(dialect).isEqualTo(!"never".equals(needs));
            }
        }
    }

    @Test
    void theSettingsOfTheTwoDatabasesDoNotMatter() throws SQLException {
        String table = """
                create schema s; create table s.other (); create type pair as (a int, b text);
                create collation loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
                create table t (at timestamptz[], span interval, raw bytea[], ratio float8[], named regclass, two pair,
                    word text collate loose, list text[], amount numeric, "odd "" ? %s {fn x}" inet)""";
        TestDatabase source = TestDatabase.create("source").run(table, """
                insert into t values ('{2026-01-01 00:00+05}', '-1 day +2 hours', array['a'::bytea], '{0.10000000000000002}',
                    's.other', (null, null), 'a', '{NULL}', 'NaN', '10.0.0.1')""");
        TestDatabase target = TestDatabase.create("target").run(table);
        String others =
                "&options=-c%20intervalstyle=sql_standard%20-c%20bytea_output=escape%20-c%20search_path=s,public"
                        + "%20-c%20quote_all_identifiers=on%20-c%20array_nulls=off";
        try (Sides sides = new Sides("postgresql", source, new TestDatabase("target", target.url() + others)).copy()) {
            sides.target.execute(
                    "set timezone = 'Asia/Kathmandu'; set extra_float_digits = -5; set intervalstyle = iso_8601");
            assertThat(sides.compare().equal()).isTrue();

            sides.damage("update t set span = '-22 hours', two = null, word = 'A', amount = 'Infinity'");
            assertThat(namesIn(sides.compare())).containsExactly("span", "two", "word", "amount");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "other"})
    void aGeneratedColumnIsComparedAndAnAbsentOneFails(String dialect) throws SQLException {
        recreate(
                SOURCE,
                "create table t (n int, twice int generated always as (n * 2) stored); insert into t values (3)");
        recreate(TARGET, "create table t (n int, twice int generated always as (n * n) stored, more int)");
        try (Sides sides = new Sides(dialect, SOURCE, TARGET).copy()) {
            assertThat(namesIn(sides.compare())).containsExactly("twice");

            TARGET.run("alter table t drop twice");
            assertThatThrownBy(sides::compare).hasMessageContaining("has no column for twice");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1600})
    void aTableMayHaveNoColumnsOrTheMost(int count) throws SQLException {
        String table = IntStream.range(0, count)
                .mapToObj("c%d smallint default 1"::formatted)
                .collect(joining(", ", "create table t (", ")"));
        recreate(SOURCE, table, "insert into t default values");
        recreate(TARGET, table);
        try (Sides sides = new Sides("postgresql", SOURCE, TARGET).copy()) {
            assertThat(sides.compare().equal()).isTrue();

            sides.damage("insert into t default values");
            assertThat(sides.compare().equal()).isFalse();
        }
    }

    @Test
    void eachRowOfAPartitionedOrInheritedTableCountsOnce() throws SQLException {
        String plain = "create table t (n int)";
        String partitioned = "create table t (n int) partition by list (n); create table part partition of t default";
        String rows = "insert into t values (1), (2)";
        recreate(SOURCE, plain, rows, "create table child () inherits (t); insert into child values (3)");
        recreate(TARGET, partitioned);
        try (Sides sides = new Sides("postgresql", SOURCE, TARGET).copy()) {
            TableComparison result = sides.compare();
            assertThat(List.of(result.equal(), result.targetRows())).containsExactly(true, 2L);
            assertThatThrownBy(sides::copy).isInstanceOf(TargetConflictException.class);
        }
        recreate(SOURCE, partitioned, rows);
        try (Sides sides = new Sides("postgresql", SOURCE, TARGET)) {
            assertThat(sides.compare().partitions()).containsExactly("\"public\".\"part\"");

            recreate(TARGET, plain);
            assertThat(sides.compare().examples())
                    .containsExactly(new DifferingRow("1", 1, 0), new DifferingRow("2", 1, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "other"})
    void rowSecurityHidesNoRowOnEitherSide(String dialect) throws SQLException {
        String role = "bound_" + dialect;
        String table = """
                create table t as select 1 n; alter table t owner to %s; create policy few on t using (n = 1);
                alter table t enable row level security, force row level security""".formatted(role);
        SOURCE.run("create role " + role + " login");
        recreate(SOURCE, table);
        recreate(TARGET, table, "insert into t values (2)");
        try (Sides sides = new Sides(dialect, SOURCE, as(role, TARGET))) {
            assertThat(sides.compare().examples()).containsExactly(new DifferingRow("2", 0, 1));
        }
        assertThat(TARGET.value("select relforcerowsecurity from pg_class where relname = 't'"))
                .isEqualTo("t");
        try (Sides sides = new Sides(dialect, as(role, SOURCE), TARGET)) {
            assertThatThrownBy(sides::compare).hasMessageContaining("row-level security");
        }
    }

    private static String damageOf(int sort, int column, Kind kind, Random random) {
        String one = row(random);
        String two = row(random);
        return switch (sort) {
            case 0, 1, 2 -> "update t set c%d = %s where ctid = %s".formatted(column, anyOf(kind, random), one);
            case 3 ->
                "update t set c%1$d = other.c%1$d from t other where (t.ctid, other.ctid) in ((%2$s, %3$s), (%3$s, %2$s))"
                        .formatted(column, one, two);
            case 4 -> "update t set c%1$d = c%2$d, c%2$d = c%1$d where ctid = %3$s".formatted(column, column ^ 1, one);
            case 5 -> "delete from t where ctid = " + one;
            case 6 -> "insert into t select * from t where ctid = " + one;
            case 7 -> "insert into t default values";
            default ->
                "insert into t select * from t where ctid = %s; delete from t where ctid = %s".formatted(one, two);
        };
    }

    private static String row(Random random) {
        return "(select ctid from t order by ctid offset %d limit 1)".formatted(random.nextInt(20));
    }

    private static String tableOf(List<Kind> kinds, boolean keyed, boolean mariaDb) {
        return IntStream.range(0, kinds.size())
                .mapToObj(at -> "c" + at + " "
                        + (mariaDb ? kinds.get(at).mariaDb() : kinds.get(at).postgres()))
                .collect(joining(", ", keyed ? "create table t (id int primary key, " : "create table t (", ")"));
    }

    /** Without a key, each row is there twice. */
    private static String rowsOf(List<Kind> kinds, boolean keyed, Random random) {
        List<String> rows = new ArrayList<>();
        while (rows.size() < 20) {
            String values = kinds.stream().map(kind -> anyOf(kind, random)).collect(joining(", "));
            rows.addAll(keyed ? List.of(rows.size() + ", " + values) : List.of(values, values));
        }
        return "insert into t values (" + String.join("), (", rows) + ")";
    }

    private static String anyOf(Kind kind, Random random) {
        return kind.values().get(random.nextInt(kind.values().size()));
    }

    private static List<String> namesIn(TableComparison result) {
        return result.columns().stream().map(column -> column.source().name()).toList();
    }

    private static void recreate(TestDatabase database, String... scripts) {
        database.run("drop table if exists t cascade; " + String.join("; ", scripts));
    }

    private static TestDatabase withEncoding(String encoding) {
        TARGET.run("create database encoded template template0 locale 'C' encoding '%s'".formatted(encoding));
        return new TestDatabase("target", TARGET.url().replaceFirst("/\\w+\\?", "/encoded?"));
    }

    private static TestDatabase as(String role, TestDatabase database) {
        return new TestDatabase(database.name(), database.url().replace("user=postgres", "user=" + role));
    }
}
