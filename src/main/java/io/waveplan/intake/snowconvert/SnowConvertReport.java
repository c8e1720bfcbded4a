package io.waveplan.intake.snowconvert;

import io.waveplan.estate.ConversionStatus;
import io.waveplan.estate.Definition;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.intake.format.PendingRows;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.names.Declarations.Declaration;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ObjectTypeParser;
import io.waveplan.intake.names.ReferenceTable;
import io.waveplan.intake.sheets.CsvFiles;
import io.waveplan.intake.sheets.Sheet;
import io.waveplan.intake.sheets.SheetRow;
import io.waveplan.sql.names.Identifiers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one report holds. A fault in it is kept, as it matters only if its run is the one that is planned. */
final class SnowConvertReport extends PendingRows {
    private static final Pattern EMPTY_REPORT = Pattern.compile("(?i)no [\\w .-]++[,;\t]*+");

    final SnowConvertReportKind kind;
    final String file;
    final List<Declaration> declarations = new ArrayList<>();
    final ReferenceTable references;

    private final ObjectTypeParser types = new ObjectTypeParser();
    private final Set<String> packages = new HashSet<>();
    private final ReadContext context;

    private SnowConvertReport(SnowConvertReportKind kind, String file, ReadContext context) {
        this.kind = kind;
        this.file = file;
        this.references = new ReferenceTable(file);
        this.context = context;
    }

    static SnowConvertReport read(SnowConvertReportKind kind, InputFile file, Sheet sheet, ReadContext context)
            throws IOException {
        SnowConvertReport report = new SnowConvertReport(kind, file.name(), context);
        report.readDeferringError(() -> {
            if (kind.fits(sheet.header())) {
                report.readRows(sheet);
            } else if (!EMPTY_REPORT.matcher(CsvFiles.firstLine(file)).matches()) {
                throw sheet.problem(
                        Math.max(1, sheet.header().line()),
                        "found no header with the columns %s and %s. Use the report as SnowConvert wrote it."
                                .formatted(kind.keyHeading, kind.otherHeading));
            }
        });
        return report;
    }

    private void readRows(Sheet sheet) throws IOException {
        Consumer<SheetRow> reader = switch (kind) {
            case UNITS -> statements(sheet);
            case REFERENCES, MISSING -> references(sheet);
            case ETL -> etlElements(sheet);
        };
        sheet.forEachRow(sheet.column(kind.keyHeading), rowCounts, row -> {
            reader.accept(row);
            context.count(declarations.size(), references.size());
        });
    }

    private Consumer<SheetRow> statements(Sheet sheet) {
        int codeUnit = sheet.column("CodeUnit");
        int id = sheet.column("CodeUnitId");
        int category = sheet.column("Category");
        int source = sheet.column("FileName");
        int line = sheet.column("LineNumber");
        int status = sheet.column("ConversionStatus");
        int issues = sheet.column("EWI");
        return row -> {
            if (row.text(codeUnit).isEmpty()) {
                rowCounts.countSkipped(SkipReason.NOTE, file, row.line());
                return;
            }
            ObjectType created = createdType(row.text(codeUnit));
            String path = path(row.text(source));
            if (created != null && !row.text(id).isEmpty()) {
                ObjectType general = types.parse(row.text(category));
                ObjectType type = !created.known() && general != null && general.known() ? general : created;
                Exclusion exclusion =
                        row.text(category).equalsIgnoreCase("OUT OF SCOPE") ? Exclusion.OUT_OF_SCOPE : null;
                ConversionStatus converted =
                        row.text(issues).isEmpty() ? status(row.text(status)) : ConversionStatus.REQUIRE_ATTENTION;
                Name name = Identifiers.forType(type, Identifiers.parse(row.text(id)));
                declare(name, type, path, exclusion, converted, row);
                rowCounts.countUsed();
                return;
            }
            if (row.text(id).isEmpty()) {
                // A loose statement has no name, so its place stands for one.
                Name place = Name.of(path + ":" + row.text(line));
                declare(place, ObjectType.QUERY, path, Exclusion.NOT_DEPLOYABLE, status(row.text(status)), row);
            }
            rowCounts.countSkipped(SkipReason.NO_CREATE, file, row.line());
        };
    }

    private Consumer<SheetRow> references(Sheet sheet) {
        int callerKind = sheet.column("Caller_CodeUnit");
        int callerName = sheet.column("Caller_CodeUnit_FullName");
        int targetKind = sheet.column("Referenced_Element_Type");
        int targetName = sheet.column("Referenced_Element_FullName");
        int source = sheet.column("FileName");
        int relation = sheet.column("Relation_Type");
        return row -> {
            boolean etl = row.text(callerKind).equalsIgnoreCase("ETL PROCESS");
            if (!etl && row.text(callerName).isEmpty()) {
                rowCounts.countSkipped(SkipReason.NO_CREATE, file, row.line());
            } else if (row.text(targetName).isEmpty()) {
                rowCounts.countSkipped(SkipReason.NO_TARGET, file, row.line());
            } else {
                NameReference caller =
                        etl ? packageOf(row, source) : mention(row.text(callerName), row.text(callerKind));
                // A target that SnowConvert calls missing is looked for all the same: it may only be spelled otherwise.
                references.add(
                        caller, mention(row.text(targetName), row.text(targetKind)), row.text(relation), row.line());
            }
        };
    }

    private Consumer<SheetRow> etlElements(Sheet sheet) {
        int subtype = sheet.column("Subtype");
        int source = sheet.column("FileName");
        int status = sheet.column("Status");
        return row -> {
            if (row.text(subtype).equalsIgnoreCase("Package")) {
                String path = path(row.required(source));
                declare(Name.of(path), ObjectType.ETL, path, null, status(row.text(status)), row);
                rowCounts.countUsed();
            } else {
                rowCounts.countSkipped(SkipReason.ETL_COMPONENT, file, row.line());
            }
        };
    }

    /** A reference proves its package, which matters where ETL.Elements is absent. */
    private NameReference packageOf(SheetRow row, int source) {
        String path = path(row.required(source));
        if (packages.add(path)) {
            declare(Name.of(path), ObjectType.ETL, path, null, ConversionStatus.PENDING, row);
        }
        return NameReference.of(Name.of(path), ObjectType.ETL);
    }

    private NameReference mention(String fullName, String codeUnit) {
        ObjectType type = createdType(codeUnit);
        return NameReference.of(Identifiers.forType(type, Identifiers.parse(fullName)), type);
    }

    private void declare(
            Name name,
            ObjectType type,
            String path,
            @Nullable Exclusion exclusion,
            ConversionStatus status,
            SheetRow row) {
        Unit unit = new Unit("", name, type, path, exclusion, false, status, Volume.UNKNOWN, Definition.NONE);
        declarations.add(new Declaration(unit, file, row.line()));
    }

    private @Nullable ObjectType createdType(String codeUnit) {
        return codeUnit.regionMatches(true, 0, "CREATE", 0, "CREATE".length()) ? types.parse(codeUnit) : null;
    }

    private static ConversionStatus status(String word) {
        if (word.isEmpty()) {
            return ConversionStatus.PENDING;
        }
        return word.equalsIgnoreCase("Success") ? ConversionStatus.SUCCESS : ConversionStatus.REQUIRE_ATTENTION;
    }

    private static String path(String written) {
        return written.replace('\\', '/');
    }
}
