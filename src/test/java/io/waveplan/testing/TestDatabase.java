package io.waveplan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * A PostgreSQL database that a service knows as a connection.
 *
 * @param name the connection's
 */
public record TestDatabase(String name, String url) {
    /** Called in a check, it holds up the statement that brings the given row for as long as {@link #shutGate} lasts. */
    public static final String GATE = """
            create function gate(id bigint, stop bigint) returns boolean language sql
                return id <> stop or pg_advisory_xact_lock_shared(7) is not null""";

    public static TestDatabase create(String name) {
        return new TestDatabase(name, Postgres.newDatabase());
    }

    public static String script(String name) {
        return Uncheck.get(() -> IOUtils.resourceToString("/execution/" + name + ".sql", UTF_8));
    }

    public String setting() {
        return "waveplan.connections." + name + ".url=" + url;
    }

    @CanIgnoreReturnValue
    public TestDatabase run(String... scripts) {
        Stream.of(scripts).forEach(this::column);
        return this;
    }

    /** The first value of each row. */
    @CanIgnoreReturnValue
    public List<String> column(String sql) {
        // The driver's own splitting of a script gives up at BEGIN ATOMIC.
        try (Connection connection = DriverManager.getConnection(url + "&preferQueryMode=simple");
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    public String value(String sql) {
        return column(sql).get(0);
    }

    public List<String> definitions() {
        return column(script("definitions")).stream().sorted().toList();
    }

    /** For each table and filled materialized view, the count and a digest of its own rows. */
    public List<String> rows() {
        return column(value("""
                select string_agg(format('select concat_ws('' '', %L, count(*), md5(string_agg(md5(t::text), '''' order by md5(t::text)))) from only %1$s t',
                                         oid::regclass), ' union all ' order by oid::regclass::text)
                from pg_class where relkind in ('r', 'm') and relispopulated and oid >= 16384""")).stream().sorted().toList();
    }

    /** Closing the result opens it. */
    public Connection shutGate() throws SQLException {
        Connection holder = DriverManager.getConnection(url);
        holder.createStatement().execute("select pg_advisory_lock(7)");
        return holder;
    }

    public void awaitAtGate(int statements) {
        await().atMost(Duration.ofMinutes(1)).until(() -> value("""
                select count(*) from pg_locks join pg_database d on d.oid = database
                where datname = current_database() and locktype = 'advisory' and objid = 7 and not granted""").equals(String.valueOf(statements)));
    }
}
