package io.waveplan.sql.statements;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.bigquery.BigQuerySyntax;
import io.waveplan.database.cloudera.HiveSyntax;
import io.waveplan.database.postgresql.PostgresSyntax;
import io.waveplan.database.snowflake.SnowflakeSyntax;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.testing.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StatementSplitterTest {
    private static final List<String> GAPS = List.of(";", ";\n", " ; ;\r\n", "; -- it's; over\n", "\n/* \"; */;");
    private static final Map<SqlDialect, List<String>> STATEMENTS = Map.of(
            PostgresSyntax.DIALECT,
            List.of(
                    "select 'a;\\', 'it''s;' as \"x;\"\"y\"",
                    "select e'\\';'",
                    "select E'a' -- joined\n'\\';'",
                    "select $$;'$$, $é$;$$;$é$",
                    "select 1 as a$$",
                    "select 1 as \u00a0$$",
                    "select /* /* ; */ ; */ 5 # 3",
                    "select 1 as begin, case when true then 1 end as end",
                    "create or replace function f() returns int begin atomic select 1; select case when true then 2 end; end",
                    "create or replace procedure p() begin atomic end",
                    "do $x$ begin perform 1; end $x$",
                    "begin",
                    "end"),
            SnowflakeSyntax.DIALECT,
            List.of(
                    "select 'it\\'s;', 'it''s;' as \"a\\\"",
                    "select $1, {'a': ';'} // it's; a comment\nfrom @stage",
                    "create function f() returns int language javascript as $$ return `;'`; $$",
                    "create procedure p() returns int as declare a int; b int; begin for i in 1 to 2 do begin transaction; commit; end for; return iff(true, case when a > 0 then 1 end, 2); exception when other then raise; end",
                    "create or replace task t after root as begin call a(); call b(); end",
                    "declare a int; begin case a when 1 then return 1; end case; end",
                    "begin transaction",
                    "select begin from t"),
            BigQuerySyntax.DIALECT,
            List.of(
                    "select '''it's;\n''', \"\"\"a\";\"\"\", \"\\\";\", r'\\';', '' # it's; a comment\nfrom `a;\\`b`",
                    "create procedure d.p() options (strict_mode = false) begin l: begin while true do leave l; end while; end l; select 1; end",
                    "create function d.f() returns int64 language js as r\"\"\"return 1;\"\"\"",
                    "begin"),
            HiveSyntax.TARGET,
            List.of("select 'it\\'s;', \"\\\";\" from `a;``b\\`", "create view v as select /*+ mapjoin(t) */ 1"));

    @Test
    void aScriptComesApartIntoTheStatementsThatItWasMadeOf() {
        Random random = new Random(7);
        for (SqlDialect dialect :
                List.of(PostgresSyntax.DIALECT, SnowflakeSyntax.DIALECT, BigQuerySyntax.DIALECT, HiveSyntax.TARGET)) {
            List<String> known = STATEMENTS.get(dialect);
            for (int round = 0; round < 200; round++) {
                List<String> statements =
                        random.ints(5, 0, known.size()).mapToObj(known::get).toList();
                String script = statements.stream()
                        .map(sql -> sql + GAPS.get(random.nextInt(GAPS.size())))
                        .collect(Collectors.joining());

                assertThat(StatementSplitter.split(script, dialect))
                        .as(script)
                        .allMatch(SqlStatement::closed)
                        .extracting(SqlStatement::sql)
                        .isEqualTo(statements);
            }
        }
    }

    /** In simple mode the driver passes the text on unread, and the server gives one result for each statement. */
    @Test
    void postgresItselfTakesEachOfItsSamplesForOneStatement() throws SQLException {
        try (Connection connection = DriverManager.getConnection(Postgres.newDatabase() + "&preferQueryMode=simple");
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : STATEMENTS.get(PostgresSyntax.DIALECT)) {
                statement.execute(sql);
                assertThat(statement.getMoreResults() || statement.getUpdateCount() >= 0)
                        .as(sql)
                        .isFalse();
            }
        }
    }

    @Test
    void anyStartOfAStatementIsReadWithoutAFault() {
        STATEMENTS.forEach((dialect, known) -> known.forEach(sql -> {
            for (int length = 1; length <= sql.length(); length++) {
                String start = sql.substring(0, length);
                assertThat(StatementSplitter.split(start, dialect))
                        .as(start)
                        .singleElement()
                        .matches(only -> start.startsWith(only.sql()));
            }
        }));
    }
}
