package io.waveplan.intake.sql;

import static io.waveplan.intake.sql.Dialect.PLSQL;
import static io.waveplan.intake.sql.Dialect.POSTGRESQL;
import static io.waveplan.intake.sql.Dialect.TERADATA;
import static io.waveplan.intake.sql.Dialect.TSQL;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** One definition at a time, as a catalog gives it. A question mark ends a name that needn't be an object. */
class ScanTest {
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
        Scan scan = Scan.of("select * from a, s.b", POSTGRESQL, new Scope("", List.of("app")));

        assertThat(scan.uses())
                .extracting(use -> requireNonNull(use.target().usage()).searchPath())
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
        assertThat(Scan.of("exec @code = dbo.p 1 execute as user = 'u' grant execute on p to u", TSQL, Scope.DEFAULT)
                        .doubts())
                .isEmpty();
        assertThat(Scan.of("open c for select 1 from dual; open d;", PLSQL, Scope.DEFAULT)
                        .doubts())
                .isEmpty();
    }

    private static void assertDynamic(Dialect dialect, String... bodies) {
        for (String body : bodies) {
            assertThat(Scan.of(body, dialect, Scope.DEFAULT).doubts()).as(body).containsExactly("It runs dynamic SQL.");
        }
    }

    private static List<String> uses(Dialect dialect, String sql) {
        return Scan.of(sql, dialect, Scope.DEFAULT).uses().stream()
                .map(use -> use.verb() + " " + use.target().name().qualified()
                        + (requireNonNull(use.target().usage()).certain() ? "" : "?"))
                .toList();
    }
}
