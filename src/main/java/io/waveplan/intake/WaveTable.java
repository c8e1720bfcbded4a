package io.waveplan.intake;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.sheets.CsvFiles;
import io.waveplan.intake.sheets.Sheet;
import io.waveplan.intake.sheets.SheetHeader;
import io.waveplan.intake.sheets.SheetRow;
import io.waveplan.intake.sheets.Workbooks;
import io.waveplan.sql.names.Identifiers;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * A plan that was made elsewhere: a table of objects and their waves, as CSV or xlsx, or the JSON that Waveplan or SCAI
 * writes. Nothing in it is held against an estate yet.
 */
public record WaveTable(String file, List<WaveTableRow> entries) {
    private static final List<String> WAVE = List.of("wave", "wavenumber", "waveno", "partitionnumber", "partition");
    private static final List<String> ID = List.of("id", "objectid", "codeunitid");
    private static final List<String> NAME = List.of("name", "object", "objectname", "fullname", "canonicalname");
    private static final Set<String> VOCABULARY =
            Stream.of(WAVE, ID, NAME).flatMap(List::stream).collect(Collectors.toUnmodifiableSet());
    private static final String OBJECTS_SHEET = "objects";
    private static final Pattern NUMBER = Pattern.compile("(?i)(?:wave|w)?[\\s_-]*+(?<!^-)(\\d{1,9})(?:[.,]0*+)?");
    /** The apostrophe with which the CSV export keeps a spreadsheet from taking a text for a formula. */
    private static final Pattern FORMULA_GUARD = Pattern.compile("(?<=^|[;\\t])'(?=[ \"]*+[=+\\-@＝＋－＠])");

    private static final long BYTES_OF_ENTRY = 300;

    /**
     * One row. A text that the row lacks is empty.
     *
     * @param wave null if the cell is blank
     * @param line 0 in JSON
     */
    public record WaveTableRow(
            String id, String name, String type, @Nullable Integer wave, int line) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record JsonPlan(@Nullable List<JsonWave> partitions) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record JsonWave(
            @Nullable Integer partitionNumber, @Nullable List<String> deploymentOrder) {}

    /** Reads the one file of an input. */
    public static WaveTable read(Input input, InputLimits limits) throws IOException {
        List<WaveTable> tables = new ArrayList<>();
        input.forEachFile(file -> {
            if (!file.isGiven() || !tables.isEmpty()) {
                throw InvalidInputException.inFile(
                        InputFault.MALFORMED_FILE, file.name(), "the plan to check has to be one file, and no folder.");
            }
            tables.add(new WaveTable(file.name(), entriesOf(file, limits)));
        });
        return tables.stream()
                .filter(table -> table.entries.stream().anyMatch(entry -> entry.wave != null))
                .findFirst()
                .orElseThrow(() -> InvalidInputException.of(
                        InputFault.NO_OBJECTS,
                        "The plan to check puts no object in a wave. Give a CSV or xlsx table with the columns 'wave' and"
                                + " 'name' or 'id', or a plan's JSON."));
    }

    private static List<WaveTableRow> entriesOf(InputFile file, InputLimits limits) throws IOException {
        List<WaveTableRow> entries = new ArrayList<>();
        Consumer<WaveTableRow> add = entry -> {
            entries.add(entry);
            limits.check(entries.size(), 0);
            limits.meter().willHold(BYTES_OF_ENTRY * entries.size());
        };
        if (Workbooks.isWorkbook(file)) {
            // Our own workbook has other sheets with a wave and a name.
            AtomicBoolean hasObjectsSheet = new AtomicBoolean();
            Workbooks.forEachSheet(
                    file,
                    VOCABULARY,
                    limits,
                    sheets -> hasObjectsSheet.compareAndSet(false, sheets.contains(OBJECTS_SHEET)),
                    sheet -> {
                        if (!hasObjectsSheet.get()
                                || SheetHeader.key(sheet.title()).equals(OBJECTS_SHEET)) {
                            read(sheet, add);
                        }
                    });
        } else if (file.asciiHead(64).strip().startsWith("{")) {
            readJson(file, limits, add);
        } else {
            read(CsvFiles.open(file, VOCABULARY, limits), add);
        }
        return entries;
    }

    private static void read(Sheet sheet, Consumer<WaveTableRow> add) throws IOException {
        int wave = sheet.column(WAVE);
        int id = sheet.column(ID);
        int name = sheet.column(NAME);
        int database = sheet.column(List.of("database", "databasename"));
        int schema = sheet.column(List.of("schema", "schemaname"));
        int type = sheet.column(List.of("type", "objecttype", "category"));
        if (wave < 0 || (id < 0 && name < 0)) {
            return;
        }
        sheet.forEachRow(name < 0 ? id : name, new RowCounts(), row -> {
            String given = row.text(id).isEmpty() && name >= 0 ? row.required(name) : row.text(name);
            String qualified = given.isEmpty()
                    ? ""
                    : Identifiers.fromParts(row.text(database), row.text(schema), unguarded(given))
                            .qualified();
            add.accept(new WaveTableRow(
                    unguarded(name < 0 ? row.required(id) : row.text(id)),
                    qualified,
                    row.text(type),
                    number(row, wave),
                    row.line()));
        });
    }

    private static @Nullable Integer number(SheetRow row, int column) {
        Matcher number = NUMBER.matcher(row.text(column));
        if (!row.text(column).isEmpty() && !number.matches()) {
            throw row.problem(column, "is no wave's number. Give a whole number, such as 3, or leave the cell blank.");
        }
        return row.text(column).isEmpty() ? null : Integer.valueOf(number.group(1));
    }

    private static void readJson(InputFile file, InputLimits limits, Consumer<WaveTableRow> add) throws IOException {
        JsonMapper json = new JsonMapper(JsonFactory.builder()
                .streamReadConstraints(limits.entry().forJson())
                .build());
        try (InputStream content = file.open()) {
            for (JsonWave wave :
                    requireNonNullElse(json.readValue(content, JsonPlan.class).partitions, List.<JsonWave>of())) {
                requireNonNullElse(wave.deploymentOrder, List.<String>of())
                        .forEach(id ->
                                add.accept(new WaveTableRow(String.valueOf(id), "", "", wave.partitionNumber, 0)));
            }
        } catch (JacksonException e) {
            throw InvalidInputException.inFile(
                    InputFault.MALFORMED_FILE, file.name(), "it is no plan's JSON: " + e.getOriginalMessage() + ".");
        }
    }

    private static String unguarded(String text) {
        return text.indexOf('\'') < 0 ? text : FORMULA_GUARD.matcher(text).replaceAll("");
    }
}
