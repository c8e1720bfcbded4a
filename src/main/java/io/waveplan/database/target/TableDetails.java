package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.SourceQuery;
import io.waveplan.database.source.SourceTable;
import io.waveplan.estate.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Finds out what a source's table has beyond its columns and keys, none of which a type mapping keeps. */
public final class TableDetails {
    private static final String SEEN = "table";
    private static final int MAX_DETAIL_LENGTH = 300;

    private TableDetails() {}

    /** Takes the folded names of the table's indexes that are objects of their own, and so aren't lost. */
    public static List<Loss> lossesOf(DatabaseConnection source, Name table, Set<String> plannedIndexes) {
        List<List<String>> rows = new ArrayList<>();
        try {
            rows.addAll(SourceQuery.TABLE_DETAILS.run(source, table));
            source.type()
                    .source()
                    .unlistedChecks(source, SourceTable.sqlName(source.jdbc(), table))
                    .forEach(check -> rows.add(List.of(LossKind.CHECK.word(), check)));
        } catch (SQLException e) {
            source.requireAlive();
            return unknown(
                    "the source refused the question: " + source.describe(e).text());
        }
        if (rows.stream().noneMatch(row -> row.get(0).equals(SEEN))) {
            return unknown("this source can't be asked for them");
        }
        return rows.stream()
                .filter(row -> !row.get(0).equals(SEEN))
                .filter(row -> kindOf(row) != LossKind.INDEX || !plannedIndexes.contains(Name.fold(row.get(1))))
                .map(row -> new Loss(
                        kindOf(row),
                        "Left out: %s%s."
                                .formatted(
                                        kindOf(row) == LossKind.INDEX ? "the index " : "",
                                        StringUtils.abbreviate(row.get(1), MAX_DETAIL_LENGTH))))
                .distinct()
                .sorted(Comparator.comparing(Loss::kind).thenComparing(Loss::detail))
                .toList();
    }

    private static LossKind kindOf(List<String> row) {
        return LossKind.named(row.get(0).strip()).orElseThrow();
    }

    private static List<Loss> unknown(String reason) {
        return List.of(new Loss(
                LossKind.UNKNOWN,
                "Any checks, collations, comments and partitioning are left out, and %s.".formatted(reason)));
    }
}
