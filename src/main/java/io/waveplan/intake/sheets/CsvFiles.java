package io.waveplan.intake.sheets;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Reads separated text. */
public final class CsvFiles {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int PREVIEW_BYTES = 32 * 1024;

    private CsvFiles() {}

    public static boolean hasCsvExtension(InputFile file) {
        return file.hasExtension(".csv") || file.hasExtension(".tsv");
    }

    /** Whether the file is worth a look for a header. */
    public static boolean mayBeCsv(InputFile file) {
        return hasCsvExtension(file) || file.hasExtension(".txt") || file.isGiven();
    }

    /**
     * Finds the header, and with it the separator, without using up the file.
     *
     * @param vocabulary the keys of the headings that the caller knows
     */
    public static Sheet open(InputFile file, Set<String> vocabulary, InputLimits limits) throws IOException {
        SheetHeader header = SheetHeader.NONE;
        char best = ',';
        for (char separator : SEPARATORS) {
            SheetHeader found = SheetHeader.find(preview(file, separator), vocabulary);
            if (found.matchesBetterThan(header)) {
                header = found;
                best = separator;
            }
        }
        char separator = best;
        Sheet.CellSyntax syntax = separator == ';' ? Sheet.CellSyntax.SEMICOLON_TEXT : Sheet.CellSyntax.TEXT;
        return new Sheet(
                file.name(), file.fileName(), header, syntax, action -> read(file, separator, limits.entry(), action));
    }

    /** The first line that isn't blank; empty if the file isn't text. */
    public static String firstLine(InputFile file) throws IOException {
        return preview(file, ',').stream()
                .map(line -> String.join(",", line.cells()).strip())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The first lines, as far as they can be read with this separator; none if the file isn't text. */
    private static List<RawRow> preview(InputFile file, char separator) throws IOException {
        List<RawRow> lines = new ArrayList<>();
        try (CsvReader<CsvRecord> records = format(separator).ofCsvRecord(file.preview(PREVIEW_BYTES))) {
            records.stream()
                    .limit(SheetHeader.SEARCHED_LINES)
                    .map(CsvFiles::line)
                    .forEach(lines::add);
        } catch (CsvParseException expected) {
            // The separator is wrong or the head ends within a quote. A true fault is named when the rows are read.
        }
        // An archive that the user gave may hold a header in plain text.
        boolean binary = !hasCsvExtension(file)
                && lines.stream()
                        .limit(2)
                        .flatMap(line -> line.cells().stream())
                        .anyMatch(cell -> cell.contains("\0"));
        return binary ? List.of() : lines;
    }

    private static void read(InputFile file, char separator, InputLimits.EntryLimits limits, Consumer<RawRow> action)
            throws IOException {
        RawRow last = new RawRow(0, List.of());
        int rowLength = (int) Math.min(Integer.MAX_VALUE, limits.bytes());
        int cellLength = Math.min(rowLength, limits.valueLength());
        CsvRecordHandler bounded =
                CsvRecordHandler.of(row -> row.maxFieldSize(cellLength).maxRecordSize(rowLength));
        try (Reader content = file.text();
                CsvReader<CsvRecord> records =
                        format(separator).maxBufferSize(2 * cellLength).build(bounded, content)) {
            for (CsvRecord record : records) {
                last = line(record);
                action.accept(last);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof InvalidInputException refusal) {
                throw refusal;
            }
            // The library has one exception for all faults, and tells of a limit only in words.
            String fault = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
            if (fault.contains("max")) {
                throw limits.refusedByParser(file.name(), fault);
            }
            long next = last.number()
                    + (String.join(",", last.cells()) + ",").lines().count();
            throw InvalidInputException.atLine(
                    InputFault.MALFORMED_FILE,
                    file.name(),
                    next,
                    "a quote in the row that starts here isn't closed, or text follows it."
                            + " Put quotes around the whole value, and double each quote within it.");
        }
    }

    private static CsvReader.CsvReaderBuilder format(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    private static RawRow line(CsvRecord record) {
        return new RawRow((int) record.getStartingLineNumber(), record.getFields());
    }
}
