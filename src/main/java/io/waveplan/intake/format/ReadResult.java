package io.waveplan.intake.format;

import io.waveplan.estate.Estate;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.stream.Stream;

/**
 * An estate, with what it was read from.
 *
 * @param format the format's name in the API, such as {@code scaiRegistry}
 * @param locations the folders or files that held it
 * @param rows what became of the rows of its tables
 */
public record ReadResult(
        Estate estate,
        String format,
        List<String> locations,
        int fileCount,
        List<String> warnings,
        RowCounts.RowTotals rows,
        TextSummary text) {
    public ReadResult {
        locations = List.copyOf(locations);
        warnings = List.copyOf(warnings);
    }

    /** What was read from tables, reports or a manifest, where each file is a location. */
    public ReadResult(Estate estate, String format, List<String> files, List<String> warnings, RowCounts rows) {
        this(estate, format, files, files.size(), warnings, rows.totals(), TextSummary.NONE);
    }

    /** What was read from a format that has no rows. */
    public ReadResult(Estate estate, String format, List<String> locations, int fileCount, List<String> warnings) {
        this(estate, format, locations, fileCount, warnings, RowCounts.RowTotals.NONE, TextSummary.NONE);
    }

    public ReadResult withWarnings(List<String> more) {
        List<String> all = Stream.concat(warnings.stream(), more.stream()).toList();
        return new ReadResult(estate, format, locations, fileCount, all, rows, text);
    }

    public ReadResult with(TextSummary other) {
        return new ReadResult(estate, format, locations, fileCount, warnings, rows, other);
    }

    /** The dialect that was given, or that its scripts show; otherwise generic. */
    public SqlDialect sqlDialect() {
        return text.dialect() == null ? SqlDialect.GENERIC : text.dialect().sqlDialect();
    }
}
