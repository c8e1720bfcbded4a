package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DetailedText;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TableComparison;
import io.waveplan.database.target.TablePair;
import io.waveplan.intake.format.ShortList;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Copies a table's rows over JDBC, and compares their contents. */
record CopyRunner(RunContext context) {
    private static final int MAX_NAMES = 20;

    void copy(int unit, Journal journal) {
        journal.log("Copying its rows.");
        long rows =
                context.onBoth((source, target) -> pairOf(unit, source, target).copy(journal));
        journal.log(String.format(Locale.ROOT, "Copied %,d rows.", rows));
    }

    /** The sequences are set here too, as another program may have brought the rows. */
    void validate(int unit, Set<LossKind> accepted, Journal journal) {
        TableComparison result = context.onBoth((source, target) -> {
            TablePair table = pairOf(unit, source, target);
            table.advanceSequences(journal);
            return table.compare(accepted);
        });
        if (!result.partitions().isEmpty()) {
            requirePlanned(result.partitions(), context.onSource(source -> tablesThatNeed(unit, source)));
        }
        if (!result.equal()) {
            throw new TaskFailedException(new DetailedText(differenceOf(result), examplesOf(result)));
        }
        journal.log(
                result.partitions().isEmpty()
                        ? String.format(
                                Locale.ROOT,
                                "Both have %,d rows, with equal checksums of each column and of whole rows.",
                                result.sourceRows())
                        : "Its rows are those of its partitions, each of which is compared by itself.");
    }

    /** No task would bring or compare the rows of a partition that the catalog lacks. */
    private static void requirePlanned(List<String> partitions, Set<String> planned) {
        List<String> unplanned =
                partitions.stream().filter(name -> !planned.contains(name)).toList();
        if (!unplanned.isEmpty()) {
            throw new TaskFailedException(
                    "The catalog lacks the partitions %s, whose rows would stay behind. Load it again with them and retry, or report validateData as completed."
                            .formatted(ShortList.of(unplanned, MAX_NAMES)));
        }
    }

    private Set<String> tablesThatNeed(int unit, DatabaseConnection source) throws SQLException {
        Set<String> names = new HashSet<>();
        for (int user : context.catalog().users().targets(unit).toArray()) {
            if (context.hasCategory(user, "TABLE") || context.hasCategory(user, "EXTERNAL_TABLE")) {
                names.add(SourceTable.sqlName(source.jdbc(), context.scripts().nameOnSource(user)));
            }
        }
        return names;
    }

    private static String differenceOf(TableComparison result) {
        StringJoiner text = new StringJoiner(" ");
        if (result.sourceRows() != result.targetRows()) {
            text.add(String.format(
                    Locale.ROOT,
                    "The source has %,d rows, and the target %,d.",
                    result.sourceRows(),
                    result.targetRows()));
        }
        List<String> columns =
                result.columns().stream().map(column -> column.source().name()).toList();
        if (!columns.isEmpty()) {
            text.add("The values differ in the %s %s."
                    .formatted(columns.size() == 1 ? "column" : "columns", ShortList.of(columns, MAX_NAMES)));
        } else if (text.length() == 0) {
            text.add("Each column has the same values on both sides, but not in the same rows.");
        }
        if (!result.losses().isEmpty()) {
            text.add(
                    "The target's types may keep less than the source's: widen them, or have an admin accept the loss %s."
                            .formatted(LossKind.words(result.losses().stream())));
        }
        return text.add(
                        "Mend the target's rows and retry, or empty the table and deploy it again to have them copied anew.")
                .toString();
    }

    private static String examplesOf(TableComparison result) {
        String key = ShortList.of(result.key(), MAX_NAMES);
        return result.examples().stream()
                .map(row -> "(%s) = (%s) %s.".formatted(key, row.key(), faultOf(row)))
                .collect(Collectors.joining("\n"));
    }

    private static String faultOf(TableComparison.DifferingRow row) {
        if (row.onSource() == row.onTarget()) {
            return "has other values on the target";
        }
        if (row.onSource() == 0 || row.onTarget() == 0) {
            return row.onSource() == 0 ? "is only on the target" : "is missing on the target";
        }
        return "has the count %s on the source, and %s on the target".formatted(row.onSource(), row.onTarget());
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
