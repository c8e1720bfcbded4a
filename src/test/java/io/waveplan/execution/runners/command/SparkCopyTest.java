package io.waveplan.execution.runners.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.execution.runners.command.CommandExecutor.CommandResult;
import io.waveplan.testing.Postgres;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Runs the example job with the example settings, between two real databases. It needs Spark, which the build lacks. */
@EnabledIfEnvironmentVariable(named = "SPARK_SUBMIT", matches = ".+")
class SparkCopyTest {
    private static final String TABLE = "\"Sales\".\"Order Lines\"";
    private static final String DIGEST =
            "select count(*) || md5(string_agg(t::text, '|' order by t::text)) from " + TABLE + " t";

    private final String sourceUrl = Postgres.newDatabase();
    private final String targetUrl = Postgres.newDatabase();
    private final JdbcClient source = JdbcClient.create(new DriverManagerDataSource(sourceUrl));
    private final JdbcClient target = JdbcClient.create(new DriverManagerDataSource(targetUrl));

    @Test
    void itCopiesExactlyFillsGapsAndLeavesOtherRowsAlone() throws Exception {
        for (JdbcClient side : List.of(source, target)) {
            side.sql("""
                    create schema "Sales"; create type mood as enum ('ok');
                    create table "Sales"."Order Lines" (id int, "Note ""x""\" text, exact numeric, ratio float8, local timestamp,
                      instant timestamptz, at time, day date, done bool, photo bytea, token uuid, doc json, tags text[],
                      feeling mood, code char(4), span interval)""").update();
        }
        source.sql("""
                insert into "Sales"."Order Lines" select n, e'line\\nbreak é' || n, 1e30 + n / 7.0000000000000000000000001, n / 3.0,
                  '2024-03-31 02:30:00.123456', now(), '23:59:59.999999', '1500-02-28', n % 2 = 0, '\\x00ff', gen_random_uuid(),
                  '{"a":  1}', '{a,NULL,"b c"}', 'ok', 'ab', '1 mon 2 sec' from generate_series(1, 20000) n;
                insert into "Sales"."Order Lines" (id, day) values (null, null), (null, null), (0, 'infinity')""").update();
        String expected = digest(source);

        assertThat(copy().output()).contains("has all 20003 rows");
        assertThat(digest(target)).isEqualTo(expected);

        target.sql("delete from %1$s where id %% 3 = 1 or ctid = (select min(ctid) from %1$s where id is null)"
                        .formatted(TABLE))
                .update();
        assertThat(copy().succeeded()).isTrue();
        assertThat(digest(target)).isEqualTo(expected);

        target.sql("update %s set done = null where id = 5".formatted(TABLE)).update();
        String edited = digest(target);
        assertThat(copy().toString()).contains("exit code 1", "holds 1 rows that the source doesn't");
        assertThat(digest(target)).isEqualTo(edited);
    }

    private CommandResult copy() throws Exception {
        Path driver = Path.of(org.postgresql.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        PlaceholderValues table = new PlaceholderValues("1", TABLE)
                .table(TABLE, TABLE)
                .source(sourceUrl, "", "")
                .target(targetUrl, "", "unused-password");
        return ExampleCommands.commands(
                        Map.of("SPARK_SUBMIT", System.getenv("SPARK_SUBMIT"), "JDBC_DRIVER", driver.toString()))
                .run(CommandKind.PIPELINE_COPY, table, () -> false, processes -> {});
    }

    private static String digest(JdbcClient side) {
        return side.sql(DIGEST).query(String.class).single();
    }
}
