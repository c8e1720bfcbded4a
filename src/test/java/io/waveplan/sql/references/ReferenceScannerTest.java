package io.waveplan.sql.references;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.oracle.OracleSyntax;
import io.waveplan.database.postgresql.PostgresSyntax;
import io.waveplan.database.sqlserver.SqlServerSyntax;
import io.waveplan.database.teradata.TeradataSyntax;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.statements.NameScope;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One definition at a time, as a catalog gives it. A question mark ends a name that needn't be an object. */
class ReferenceScannerTest {
    private static final SqlDialect TSQL = SqlServerSyntax.DIALECT;
    private static final SqlDialect PLSQL = OracleSyntax.DIALECT;
    private static final SqlDialect TERADATA = TeradataSyntax.DIALECT;
    private static final SqlDialect POSTGRESQL = PostgresSyntax.DIALECT;

    @Test
    void readsABodyWithOrWithoutItsHeading() {
        String body = "begin insert into log select * from orders; end";
        assertThat(uses(POSTGRESQL, body)).containsExactly("INSERT log", "SELECT orders");
        assertThat(uses(POSTGRESQL, "create procedure p() language plpgsql as $x$" + body + "$x$"))
                .containsExactly("INSERT log", "SELECT orders");
        assertThat(uses(PLSQL, "procedure p is " + body + ";")).containsExactly("INSERT log", "SELECT orders");
    }

    @Test
    void givesShortNamesTheSearchPath() {
        ScanResult scan = ReferenceScanner.scan("select * from a, s.b", POSTGRESQL, new NameScope("", List.of("app")));

        assertThat(scan.references())
                .extracting(reference -> reference.usage().searchPath())
                .containsExactly(List.of("app"), List.of());
    }

    @Test
    void marksWhatMayBeBuiltIn() {
        assertThat(uses(POSTGRESQL, "select lower(x)::mood, y::text from t"))
                .containsExactly("CALL lower?", "TYPE mood?", "SELECT t");
    }

    @Test
    void findsTheSupertypeOfACall() {
        assertThat(uses(PLSQL, "begin return (self as shape).area(); end;")).containsExactly("TYPE shape?");
    }

    @Test
    void doubtsDynamicSqlInEveryDialect() {
        assertDynamic(
                TSQL,
                "exec (@sql)",
                "exec @name",
                "exec sys.sp_executesql @sql",
                "select * from openquery(far, 'select 1')");
        assertDynamic(
                POSTGRESQL,
                "execute format('drop table %I', t)",
                "return query execute q",
                "for r in execute q loop end loop");
        assertDynamic(PLSQL, "execute immediate q;", "open c for q using 1;", "begin dbms_sql.parse(c, q, 1); end;");
        assertDynamic(TERADATA, "call dbc.sysexecsql(:q);", "prepare s from q;", "execute immediate q;");
    }

    @Test
    void doesNotDoubtStaticSql() {
        assertThat(ReferenceScanner.scan(
                                "exec @code = dbo.p 1 execute as user = 'u' grant execute on p to u",
                                TSQL,
                                NameScope.DEFAULT)
                        .doubts())
                .isEmpty();
        assertThat(ReferenceScanner.scan("open c for select 1 from dual; open d;", PLSQL, NameScope.DEFAULT)
                        .doubts())
                .isEmpty();
    }

    private static void assertDynamic(SqlDialect dialect, String... bodies) {
        for (String body : bodies) {
            assertThat(ReferenceScanner.scan(body, dialect, NameScope.DEFAULT).doubts())
                    .as(body)
                    .containsExactly("It runs dynamic SQL.");
        }
    }

    private static List<String> uses(SqlDialect dialect, String sql) {
        return ReferenceScanner.scan(sql, dialect, NameScope.DEFAULT).references().stream()
                .map(reference -> reference.verb() + " " + reference.name().qualified()
                        + (reference.usage().certain() ? "" : "?"))
                .toList();
    }
}
