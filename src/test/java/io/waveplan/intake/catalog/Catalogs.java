package io.waveplan.intake.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.ConnectionSettings;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.testing.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Sets up test databases, reads them, and shows estates as lines of text. */
final class Catalogs {
    private Catalogs() {}

    static String script(String name) {
        return Uncheck.get(() -> IOUtils.resourceToString("/catalogs/" + name + ".sql", UTF_8));
    }

    /** The URL of a new database in which the scripts have run. */
    static String databaseWith(String... scripts) {
        String url = Postgres.newDatabase();
        run(url, scripts);
        return url;
    }

    static void run(String url, String... scripts) {
        // The driver's own splitting of a script gives up at BEGIN ATOMIC.
        try (Connection connection = DriverManager.getConnection(url + "&preferQueryMode=simple");
                Statement statement = connection.createStatement()) {
            for (String script : scripts) {
                statement.execute(script);
            }
        } catch (SQLException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    static ConnectionSettings connection(String dialect, String url, Duration timeout) {
        return new ConnectionSettings("source", dialect, url, "", "", timeout, timeout);
    }

    static ReadResult read(String url, String... schemas) {
        return read("postgresql", url, List.of(), List.of(schemas));
    }

    static ReadResult read(String url, InputLimits limits) {
        return new LiveCatalog(connection("postgresql", url, Duration.ofMinutes(2)), CatalogScope.DEFAULT)
                .read(limits, count -> {});
    }

    static ReadResult read(String dialect, String url, List<String> databases, List<String> schemas) {
        return new LiveCatalog(connection(dialect, url, Duration.ofMinutes(2)), new CatalogScope(databases, schemas))
                .read(InputLimits.DEFAULT, count -> {});
    }

    /** Each unit as {@code id TYPE}, and then why it is excluded or that it is flagged. */
    static List<String> objects(Estate estate) {
        return estate.units().stream()
                .map(unit -> unit.id() + " " + unit.type().category()
                        + (unit.isPlanned() ? "" : " " + unit.exclusion().word())
                        + (unit.isFlagged() ? " flagged" : ""))
                .toList();
    }

    /** Each need as {@code from > to}, and then its verbs. */
    static List<String> needs(Estate estate) {
        List<String> needs = new ArrayList<>();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                List<String> verbs = estate.relations(edge).verbs();
                needs.add(estate.unit(unit).id() + " > "
                        + estate.unit(estate.target(edge)).id() + (verbs.isEmpty() ? "" : " " + verbs));
            }
        }
        return needs;
    }

    static Unit unit(Estate estate, String id) {
        return estate.units().stream()
                .filter(unit -> unit.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
