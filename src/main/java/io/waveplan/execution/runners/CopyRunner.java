package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TablePair;
import java.sql.SQLException;
import java.util.Locale;

/** Copies a table's rows over JDBC, and compares their counts. */
record CopyRunner(RunContext context) {
    void copy(int unit, Journal journal) {
        journal.log("Copying its rows.");
        long rows = context.onBoth((source, target) ->
                pairOf(unit, source, target).copy(journal, context.services().clock()));
        journal.log(String.format(Locale.ROOT, "Copied %,d rows.", rows));
    }

    /** The sequences are set here too, as another program may have brought the rows. */
    void compareCounts(int unit, Journal journal) {
        TablePair.TableCounts counts = context.onBoth((source, target) -> {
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
        return TablePair.of(
                source,
                context.scripts().nameOnSource(unit),
                target,
                context.scripts().nameOnTarget(unit),
                context.dialect());
    }
}
