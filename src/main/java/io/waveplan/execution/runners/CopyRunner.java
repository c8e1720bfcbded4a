package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TablePair;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Locale;

/** The JDBC runners of rows. */
record CopyRunner(RunContext site, DeployScripts scripts) {
    void copy(int unit, Journal journal) {
        journal.log("Copying its rows.");
        long rows = site.onBoth((source, target) -> pairOf(unit, source, target).copy(journal, Clock.systemUTC()));
        journal.log(String.format(Locale.ROOT, "Copied %,d rows.", rows));
    }

    /** The sequences are set here too, as another program may have brought the rows. */
    void compare(int unit, Journal journal) {
        TablePair.TableCounts counts = site.onBoth((source, target) -> {
            TablePair table = pairOf(unit, source, target);
            table.advanceSequences(journal);
            return table.count();
        });
        if (counts.source() != counts.target()) {
            throw new TaskFailedException(String.format(
                    Locale.ROOT,
                    "The source has %,d rows, and the target %,d. Bring them level and retry, or report validateData as completed.",
                    counts.source(),
                    counts.target()));
        }
        journal.log(String.format(Locale.ROOT, "Both have %,d rows.", counts.source()));
    }

    private TablePair pairOf(int unit, DatabaseConnection source, DatabaseConnection target) throws SQLException {
        return TablePair.of(source, site.nameOnSource(unit), target, scripts.nameOnTarget(unit), site.dialect);
    }
}
