package io.waveplan.intake.tables;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.names.Declarations.Declaration;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.sheets.Sheet;
import io.waveplan.intake.sheets.SheetHeader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A table with a row an object. It lists the estate, or only gives sizes, or is somebody's list of other things. */
final class ObjectTable extends InputTable {
    private static final Pattern NAMES_SIZES = Pattern.compile("(?i)size|volume|row.?count");
    private static final Pattern TOTAL = Pattern.compile(
            "(?i)(?:(?:grand |sub)?totals?|sum|(?:gesamt|zwischen)?(?:summe|ergebnis)|gesamt|somme|suma|totale|totaal):?");

    final List<Declaration> rows = new ArrayList<>();

    /** The catalog's number for each row; empty if the table has none. */
    final List<String> catalogIds = new ArrayList<>();

    private final SheetHeader header;
    private final String title;
    private boolean hasKnownType;

    ObjectTable(InputFile file, Sheet sheet) {
        super(file, sheet);
        this.header = sheet.header();
        this.title = sheet.title();
    }

    /** Rows of one name are one object, so it fails where a catalog's numbers show that a schema is left out. */
    void requireDistinctNames() {
        Map<Unit, Integer> firstRows = new HashMap<>();
        for (int at = 0; at < catalogIds.size(); at++) {
            Unit unit = rows.get(at).unit();
            Integer first =
                    unit.name().schema().isEmpty() ? firstRows.putIfAbsent(unit.withVolume(Volume.UNKNOWN), at) : null;
            if (first != null && !catalogIds.get(first).equals(catalogIds.get(at))) {
                throw InvalidInputException.atLine(
                        InvalidInputException.InputFault.MALFORMED_FILE,
                        name,
                        rows.get(at).line(),
                        "'%s' has another object_id than in line %d, so they are two objects. Add a 'schema' column to tell them apart."
                                .formatted(
                                        unit.name().qualified(), rows.get(first).line()));
            }
        }
    }

    boolean isNamedAsSizes() {
        return NAMES_SIZES.matcher(title).find();
    }

    /** Whether it is the "tables" among lists of other objects, which then holds objects though it has no types. */
    boolean isNamedAsTables() {
        return SheetHeader.key(StringUtils.substringBefore(title, '.')).equals("tables");
    }

    boolean hasSizes() {
        return Stream.of(KnownColumn.ROWS, KnownColumn.BYTES, KnownColumn.EFFORT_HOURS)
                .anyMatch(column -> column.isIn(header));
    }

    /** Whether it adds sizes to objects that are known from elsewhere, and doesn't say which objects there are. */
    boolean isOnlySizes() {
        boolean listsObjects =
                TableKind.namesObjects(title) || KnownColumn.TYPE.isIn(header) || KnownColumn.IN_SCOPE.isIn(header);
        return hasSizes() && (isNamedAsSizes() || !listsObjects);
    }

    /** Whether more than a column headed "name" says that it is about database objects. */
    boolean isSurelyInput() {
        return hasKnownType
                || TableKind.namesObjects(title)
                || (hasSizes() && (given || isNamedAsSizes()))
                || (KnownColumn.SCHEMA.isIn(header) && (!header.has("owner") || hasSizes()))
                || KnownColumn.IN_SCOPE.isIn(header);
    }

    @Override
    void readRows(Sheet sheet, IntConsumer rowCount) throws IOException {
        NameColumns names = NameColumns.ofCaller(sheet);
        int id = KnownColumn.ID.in(sheet);
        int catalogId = KnownColumn.CATALOG_ID.in(sheet);
        int rowsColumn = KnownColumn.ROWS.in(sheet);
        int bytes = KnownColumn.BYTES.in(sheet);
        int hours = KnownColumn.EFFORT_HOURS.in(sheet);
        int inScope = KnownColumn.IN_SCOPE.in(sheet);
        sheet.forEachRow(names.keyColumn(), rowCounts, row -> {
            if (names.isOnlyALabel(row) && TOTAL.matcher(row.firstFilledCell()).matches()) {
                rowCounts.countSkipped(SkipReason.NOTE, name, row.line());
                return;
            }
            NameReference mention = names.read(row);
            hasKnownType |= mention.type() != null && mention.type().known();
            Volume volume = new Volume(
                    CellValues.rows(row, rowsColumn), CellValues.bytes(row, bytes), CellValues.hours(row, hours));
            Unit unit = Unit.of(row.text(id), mention.name(), requireNonNullElse(mention.type(), ObjectType.OTHER))
                    .withVolume(volume.equals(Volume.UNKNOWN) ? Volume.UNKNOWN : volume);
            rows.add(new Declaration(
                    CellValues.flag(row, inScope) ? unit : unit.excluded(Exclusion.OUT_OF_SCOPE), name, row.line()));
            if (catalogId >= 0) {
                catalogIds.add(row.text(catalogId));
            }
            rowCount.accept(rows.size());
        });
    }
}
