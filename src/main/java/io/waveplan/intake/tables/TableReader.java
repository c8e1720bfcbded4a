package io.waveplan.intake.tables;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.Name;
import io.waveplan.intake.format.FormatReader;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.UnusedFiles;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.sheets.CsvFiles;
import io.waveplan.intake.sheets.ExportedPlan;
import io.waveplan.intake.sheets.Sheet;
import io.waveplan.intake.sheets.SheetHeader;
import io.waveplan.intake.sheets.Workbooks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads plain tables. It takes every CSV file and workbook that no other format claims, and decides at the end which
 * of their sheets belong to the input.
 */
public final class TableReader implements FormatReader {
    private static final String EXPECTED = "Head the object that has the need 'name', and the object that it needs"
            + " 'referenced_name'; 'schema', 'database', 'type' and their 'referenced_' twins are optional.";
    private static final String NO_HEADER = "found no header with a 'name' column. A table needs one, and has to be an"
            + " .xlsx sheet or text with commas, semicolons, tabs or bars between its cells.";
    private static final String UNCLEAR = "the header doesn't say which object needs which. ";
    private static final String IS_A_PLAN = "it is an exported plan, as it has waves.";
    private static final String NO_SIZES = "it has no column headed rows, bytes or effort_hours.";
    private static final String NO_OBJECTS = "nothing in it is known to be a database object.";

    private final ReadContext context;
    private final UnusedFiles unused;
    private final List<ObjectTable> objectTables = new ArrayList<>();
    private final List<DependencyTable> dependencyTables = new ArrayList<>();
    private final List<UnreadableSheet> unreadable = new ArrayList<>();
    private final List<SkippedSheet> skipped = new ArrayList<>();
    private int objectRows;
    private int dependencyRows;

    /** A file or sheet that is no table. */
    private record SkippedSheet(String name, boolean given, String reason) {}

    /** What seems meant as a table, but can't be read. Without it, the plan may lack objects or needs. */
    private record UnreadableSheet(String name, boolean surelyInput, InvalidInputException fault) {}

    public TableReader(ReadContext context, UnusedFiles unused) {
        this.context = context;
        this.unused = unused;
    }

    @Override
    public String description() {
        return "CSV files or xlsx sheets of objects (with a 'name' column) or dependencies ('name' and 'referenced_name')";
    }

    @Override
    public boolean accepts(InputFile file) throws IOException {
        return Workbooks.isWorkbook(file)
                || CsvFiles.hasCsvExtension(file)
                || file.hasExtension(".xls")
                || (CsvFiles.mayBeCsv(file)
                        && TableKind.of(CsvFiles.open(file, TableKind.VOCABULARY, context.limits()))
                                != TableKind.FOREIGN);
    }

    @Override
    public void read(InputFile file) throws IOException {
        if (!Workbooks.isWorkbook(file)) {
            read(file, CsvFiles.open(file, TableKind.VOCABULARY, context.limits()));
            return;
        }
        try {
            Predicate<Set<String>> isNoPlan = Predicate.not(ExportedPlan::hasSheets);
            if (!Workbooks.forEachSheet(
                    file, TableKind.VOCABULARY, context.limits(), isNoPlan, sheet -> read(file, sheet))) {
                skipped.add(new SkippedSheet(file.name(), file.isGiven(), IS_A_PLAN));
            }
        } catch (InvalidInputException e) {
            unreadable.add(new UnreadableSheet(file.name(), file.isGiven() || isNamedAsInput(file.fileName()), e));
        }
    }

    @Override
    public Optional<ReadResult> finish() {
        if (Stream.concat(objectTables.stream().filter(ObjectTable::isSurelyInput), dependencyTables.stream())
                .anyMatch(table -> !table.isInAssessmentFolder())) {
            objectTables.removeIf(this::dropIfInAssessmentFolder);
            dependencyTables.removeIf(this::dropIfInAssessmentFolder);
        }
        Set<String> referenced =
                objectTables.stream().allMatch(ObjectTable::isSurelyInput) ? Set.of() : referencedNames();
        List<ObjectTable> input = objectTables.stream()
                .filter(table -> table.isSurelyInput() || sharesManyNames(table, referenced))
                .toList();
        boolean found = !dependencyTables.isEmpty() || input.stream().anyMatch(table -> !table.isOnlySizes());
        return found ? toEstate(input) : Optional.empty();
    }

    /** Whether a table of dependencies was found, be it readable or not. */
    public boolean statesNeeds() {
        return dependencyTables.stream().anyMatch(table -> !table.isInAssessmentFolder())
                || unreadable.stream().anyMatch(file -> file.surelyInput && namesDependencies(file));
    }

    private static boolean namesDependencies(UnreadableSheet file) {
        return TableKind.namesDependencies(StringUtils.substringAfterLast("/" + file.name, '/'));
    }

    /** With nothing else in the input, a list of sizes, or of bare names that the user chose, is the estate. */
    @Override
    public Optional<ReadResult> finishAsLastResort() {
        return toEstate(objectTables.stream()
                .filter(table -> table.isSurelyInput() || table.given)
                .toList());
    }

    /** Adds the sizes that the tables give to what another format holds. */
    public ReadResult addSizesTo(ReadResult result) {
        String outranked = "the input was read as " + result.format() + ", to which a table adds only sizes.";
        skipped.stream().filter(SkippedSheet::given).forEach(file -> unused.add(file.name, file.reason));
        unreadable.stream()
                .filter(UnreadableSheet::surelyInput)
                .forEach(file -> unused.add(file.name, namesDependencies(file) ? outranked : file.fault.reason()));
        dependencyTables.forEach(table -> unused.add(table.name, outranked));
        objectTables.stream()
                .filter(table -> !table.hasSizes() && (table.given || table.isSurelyInput() || table.isNamedAsSizes()))
                .forEach(table -> unused.add(table.name, table.isNamedAsSizes() ? NO_SIZES : outranked));
        return addSizes(
                result,
                objectTables.stream()
                        .filter(table -> table.hasSizes() && !table.isInAssessmentFolder())
                        .toList());
    }

    private void read(InputFile file, Sheet sheet) throws IOException {
        switch (TableKind.of(sheet)) {
            case OBJECTS -> {
                ObjectTable table = new ObjectTable(file, sheet);
                table.read(sheet, rows -> context.count(objectRows + rows, dependencyRows));
                objectRows += table.isSurelyInput() && !table.isOnlySizes() ? table.rows.size() : 0;
                objectTables.add(table);
            }
            case DEPENDENCIES -> {
                DependencyTable table = new DependencyTable(file, sheet);
                table.read(sheet, rows -> context.count(objectRows, dependencyRows + rows));
                dependencyRows += table.references.size();
                dependencyTables.add(table);
            }
            case UNCLEAR_DIRECTION -> {
                InvalidInputException fault = sheet.problem(sheet.header().line(), UNCLEAR + EXPECTED);
                unreadable.add(
                        new UnreadableSheet(sheet.name(), file.isGiven() || isNamedAsInput(sheet.title()), fault));
            }
            case PLAN -> skipped.add(new SkippedSheet(sheet.name(), file.isGiven(), IS_A_PLAN));
            case FOREIGN -> {
                if (isNamedAsInput(sheet.title())) {
                    String advice = TableKind.namesDependencies(sheet.title()) ? " " + EXPECTED : "";
                    unreadable.add(new UnreadableSheet(sheet.name(), true, sheet.problem(1, NO_HEADER + advice)));
                } else {
                    skipped.add(new SkippedSheet(sheet.name(), file.isGiven(), NO_HEADER));
                }
            }
        }
    }

    private Optional<ReadResult> toEstate(List<ObjectTable> input) {
        for (UnreadableSheet sheet : unreadable) {
            // Until a table of dependencies is found, any unreadable one may be it.
            if (sheet.surelyInput || dependencyTables.isEmpty()) {
                throw sheet.fault;
            }
            unused.add(sheet.name, sheet.fault.reason());
        }
        skipped.forEach(file -> unused.add(file.name, file.reason));
        objectTables.stream()
                .filter(table -> !input.contains(table))
                .forEach(table -> unused.add(table.name, NO_OBJECTS));
        boolean listsObjects = !input.stream().allMatch(ObjectTable::isOnlySizes);
        boolean onlySizes = dependencyTables.isEmpty() && !listsObjects;
        Map<Boolean, List<ObjectTable>> areSizes = input.stream()
                .collect(Collectors.partitioningBy(
                        table -> table.isOnlySizes() && !onlySizes && !(listsObjects && table.isNamedAsTables())));
        ReadResult result = TableEstate.read(requireNonNull(areSizes.get(false)), dependencyTables, context);
        return result.estate().units().isEmpty()
                ? Optional.empty()
                : Optional.of(addSizes(result, requireNonNull(areSizes.get(true))));
    }

    private ReadResult addSizes(ReadResult result, List<ObjectTable> tables) {
        if (tables.isEmpty()) {
            return result;
        }
        SizeMatcher sizes = new SizeMatcher(result.estate());
        RowCounts rowCounts = new RowCounts();
        rowCounts.add(result.rows());
        Set<String> files = new TreeSet<>();
        for (ObjectTable table : tables) {
            if (table.isSurelyInput() || sizes.knowsAnyOf(table)) {
                sizes.add(table, rowCounts);
                files.add(table.file);
            } else {
                unused.add(table.name, NO_OBJECTS);
            }
        }
        result.locations().forEach(files::remove);
        List<String> locations =
                Stream.concat(result.locations().stream(), files.stream()).toList();
        return new ReadResult(
                sizes.estate(),
                result.format(),
                locations,
                result.fileCount() + files.size(),
                result.warnings(),
                rowCounts.totals(),
                result.text());
    }

    private Set<String> referencedNames() {
        return dependencyTables.stream()
                .flatMap(table -> table.references.mentions().stream())
                .map(mention -> Name.fold(mention.name().simple()))
                .collect(Collectors.toSet());
    }

    /** A list of people may share a name with a table by chance, but not a quarter of its names or of the estate's. */
    private static boolean sharesManyNames(ObjectTable table, Set<String> names) {
        long shared = table.rows.stream()
                .filter(row -> names.contains(Name.fold(row.unit().name().simple())))
                .count();
        return shared > 0 && shared * 4 > Math.min(table.rows.size(), names.size());
    }

    private boolean dropIfInAssessmentFolder(InputTable table) {
        if (table.isInAssessmentFolder()) {
            unused.add(table.name, "it lies in an assessment folder, among results.");
        }
        return table.isInAssessmentFolder();
    }

    private static boolean isNamedAsInput(String title) {
        return TableKind.namesDependencies(title)
                || Stream.of("objects", "sizes").anyMatch(SheetHeader.key(title)::startsWith);
    }
}
