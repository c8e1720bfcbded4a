package io.waveplan.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.ForgetfulJournal;
import io.waveplan.database.target.TablePair;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetDialects;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.Name;
import io.waveplan.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that are read value by value, and put into PostgreSQL in Snowflake's way. */
class CrossDialectCopyTest {
    private static final TargetDialect SNOWFLAKE = TargetDialects.of("snowflake", "postgresql");

    private static ServiceWithDatabases databases;

    @BeforeAll
    static void start(@TempDir Path folder) {
        databases = new ServiceWithDatabases(folder);
    }

    @AfterAll
    static void stop() {
        databases.close();
    }

    @Test
    void valuesArriveAsTheyWereThoughTheTargetDoesNotCommitByItself() throws SQLException {
        String table = """
                create table t (id int, note text, raw bytea, flag boolean, amount numeric, ratio float8, day date,
                    clock time, at timestamp, instant timestamptz)""";
        TestDatabase source = databases.database(table, """
                insert into t values (1, E'?\\t\\\\N ''', '\\x005c', true, 1e-30, 'NaN', '1500-02-28', '23:59:59.999999',
                    '2026-03-29 02:30:00.000001', '2026-01-01 00:00+05');
                insert into t (amount) values (1e30), (null)""");
        TestDatabase target = databases.database(table);

        copy(source, target);

        assertThat(target.rows()).isEqualTo(source.rows());
    }

    @Test
    void onlyThePaddingOfACharIsLeftBehind() throws SQLException {
        TestDatabase target = databases.database("create table t (code text, note text)");

        copy(databases.database("create table t as select ' a'::char(5) code, 'b  '::varchar(5) note"), target);

        assertThat(target.value("select code || '|' || note || '|' from t")).isEqualTo(" a|b  |");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time '24:00'                 | time      | isn't between 00:00 and 23:59
            timestamp 'infinity'         | timestamp | can't hold infinity
            timestamp '2026-01-01 12:00' | date      | can't hold a time of day""")
    void aValueThatWouldChangeFailsTheCopy(String value, String type, String reason) {
        TestDatabase source = databases.database("create table t as select " + value + " as odd");
        TestDatabase target = databases.database("create table t (odd " + type + ")");

        assertThatThrownBy(() -> copy(source, target)).hasMessageContainingAll("column odd", reason);
    }

    @Test
    void largeRowsAreFetchedAFewAtATime() {
        TestDatabase source = databases.database("""
                create sequence fetched;
                create view t as select nextval('fetched') id, repeat('x', 2000000) body from generate_series(1, 100)""");
        TestDatabase target =
                databases.database("create table t (id bigint constraint early check (id < 10), body text)");

        assertThatThrownBy(() -> copy(source, target)).hasMessageContaining("early");

        assertThat(source.value("select last_value from fetched")).isEqualTo("12");
    }

    private static void copy(TestDatabase source, TestDatabase target) throws SQLException {
        try (DatabaseConnection from = databases.open(source);
                DatabaseConnection to = databases.open(target)) {
            from.jdbc().setAutoCommit(false);
            to.jdbc().setAutoCommit(false);
            TablePair.of(from, Name.of("t"), to, new TargetName("", "public", "t", null), SNOWFLAKE)
                    .copy(new ForgetfulJournal());
        }
    }
}
