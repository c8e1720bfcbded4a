package io.waveplan.intake.snowconvert;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.FormatReader;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.UnusedFiles;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.names.Declarations;
import io.waveplan.intake.names.Declarations.Declaration;
import io.waveplan.intake.names.ReferenceLinker;
import io.waveplan.intake.names.ReferenceTable;
import io.waveplan.intake.sheets.CsvFiles;
import io.waveplan.intake.sheets.Sheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects SnowConvert's reports, and plans the newest whole run of each body of code. */
public final class SnowConvertReader implements FormatReader {
    private static final String INCOMPLETE_RUN =
            "a SnowConvert run needs both TopLevelCodeUnits and ObjectReferences, in one folder and with the same"
                    + " time in their names. Add the one that is absent.";
    private static final Pattern STAMP = Pattern.compile("\\d{8}\\.\\d{6}");

    private final ReadContext context;
    private final UnusedFiles unused;
    private final Map<List<String>, SnowConvertRun> runsByFolderAndStamp = new HashMap<>();

    public SnowConvertReader(ReadContext context, UnusedFiles unused) {
        this.context = context;
        this.unused = unused;
    }

    @Override
    public String description() {
        return "SnowConvert's reports TopLevelCodeUnits and ObjectReferences";
    }

    @Override
    public boolean accepts(InputFile file) throws IOException {
        return CsvFiles.mayBeCsv(file) && kindOf(file, open(file)).isPresent();
    }

    @Override
    public void read(InputFile file) throws IOException {
        Sheet sheet = open(file);
        SnowConvertReport report = SnowConvertReport.read(kindOf(file, sheet).orElseThrow(), file, sheet, context);
        Matcher time = STAMP.matcher(file.fileName());
        String timestamp = time.find() ? time.group() : "";
        runsByFolderAndStamp
                .computeIfAbsent(
                        List.of(file.folder(), timestamp),
                        key -> new SnowConvertRun(file.folder(), timestamp, new ArrayList<>()))
                .reports()
                .add(report);
    }

    @Override
    public Optional<ReadResult> finish() {
        List<SnowConvertRun> chosen = chooseRuns();
        List<SnowConvertReport> reports =
                chosen.stream().flatMap(this::reportsOf).toList();
        runsByFolderAndStamp.values().stream()
                .flatMap(run -> run.reports().stream())
                .filter(report -> !reports.contains(report))
                .forEach(report -> unused.add(
                        report.file, chosen.isEmpty() ? INCOMPLETE_RUN : "another run is newer, or is whole."));
        return chosen.isEmpty() ? Optional.empty() : Optional.of(toEstate(chosen, reports));
    }

    /** Reports without their other half would give a plan that lacks its objects or its order. */
    @Override
    public Optional<ReadResult> finishAsLastResort() {
        Optional<SnowConvertRun> newest = runsByFolderAndStamp.values().stream().min(SnowConvertRun.NEWEST_FIRST);
        if (newest.isPresent()) {
            throw InvalidInputException.inFile(
                    InputFault.MALFORMED_FILE, newest.get().reports().get(0).file, INCOMPLETE_RUN);
        }
        return Optional.empty();
    }

    private Sheet open(InputFile file) throws IOException {
        return CsvFiles.open(file, SnowConvertReportKind.VOCABULARY, context.limits());
    }

    /** The name decides for a report that is empty or damaged, unless it is a plain table that happens to be so named. */
    private Optional<SnowConvertReportKind> kindOf(InputFile file, Sheet sheet) throws IOException {
        Optional<SnowConvertReportKind> named = SnowConvertReportKind.ofFileName(file.fileName());
        boolean plain = named.isEmpty()
                || !CsvFiles.hasCsvExtension(file)
                || CsvFiles.open(file, Set.of("name"), context.limits())
                        .header()
                        .isFound();
        return named.filter(kind -> !plain || kind.fits(sheet.header()))
                .or(() -> SnowConvertReportKind.ofHeader(sheet.header()));
    }

    /** A run in another folder is an earlier try if most of its objects are in a newer run, and otherwise more code. */
    private List<SnowConvertRun> chooseRuns() {
        List<SnowConvertRun> whole = runsByFolderAndStamp.values().stream()
                .filter(SnowConvertRun::isComplete)
                .sorted(SnowConvertRun.NEWEST_FIRST)
                .toList();
        if (whole.size() < 2) {
            return whole;
        }
        List<SnowConvertRun> chosen = new ArrayList<>();
        Set<String> folders = new HashSet<>();
        Set<Name> planned = new HashSet<>();
        for (SnowConvertRun run : whole) {
            Set<Name> names = run.objectNames();
            if (folders.add(run.folder())
                    && names.stream().filter(planned::contains).count() * 2 <= names.size()) {
                chosen.add(run);
                planned.addAll(names);
            }
        }
        return chosen;
    }

    /** A run's reports, and any optional one that it lacks and that lies beside it without a time. */
    private Stream<SnowConvertReport> reportsOf(SnowConvertRun run) {
        SnowConvertRun timeless = runsByFolderAndStamp.getOrDefault(List.of(run.folder(), ""), run);
        Stream<SnowConvertReport> beside =
                timeless.reports().stream().filter(report -> !timeless.isComplete() && !run.has(report.kind));
        return Stream.concat(run.reports().stream(), beside).sorted(Comparator.comparing(report -> report.file));
    }

    private ReadResult toEstate(List<SnowConvertRun> runs, List<SnowConvertReport> reports) {
        RowCounts rowCounts = new RowCounts();
        reports.forEach(report -> report.addTo(rowCounts));
        Set<Name> listedPackages = reports.stream()
                .filter(report -> report.kind == SnowConvertReportKind.ETL)
                .flatMap(report -> report.declarations.stream())
                .map(listed -> listed.unit().name())
                .collect(Collectors.toSet());
        Declarations declarations = new Declarations();
        for (SnowConvertReport report : reports) {
            for (Declaration declaration : report.declarations) {
                // A package's own row has its status, which the mere proof by a reference would blur.
                if (report.kind == SnowConvertReportKind.ETL
                        || !listedPackages.contains(declaration.unit().name())) {
                    declarations.add(declaration);
                }
            }
        }
        List<ReferenceTable> references =
                reports.stream().map(report -> report.references).toList();
        ReferenceLinker.LinkedEstate linked =
                ReferenceLinker.link(declarations.units(), references, rowCounts, context);
        List<String> warnings = new ArrayList<>(linked.warnings());
        if (runsByFolderAndStamp.size() > 1) {
            warnings.add("The input holds reports of several SnowConvert runs. Planned: %s."
                    .formatted(runs.stream().map(SnowConvertRun::label).collect(Collectors.joining("; "))));
        }
        List<String> files = reports.stream().map(report -> report.file).toList();
        return new ReadResult(linked.estate(), "snowConvertReports", files, warnings, rowCounts);
    }

    /**
     * The reports that one conversion wrote.
     *
     * @param timestamp the time in their names, as {@code yyyyMMdd.HHmmss}; empty if they have none
     */
    private record SnowConvertRun(String folder, String timestamp, List<SnowConvertReport> reports) {
        static final Comparator<SnowConvertRun> NEWEST_FIRST = Comparator.comparing(SnowConvertRun::timestamp)
                .thenComparing(SnowConvertRun::folder)
                .reversed();

        boolean has(SnowConvertReportKind kind) {
            return reports.stream().anyMatch(report -> report.kind == kind);
        }

        boolean isComplete() {
            return has(SnowConvertReportKind.UNITS) && has(SnowConvertReportKind.REFERENCES);
        }

        /** The names of its objects, without the schemas and databases that unrelated runs have in common. */
        Set<Name> objectNames() {
            return reports.stream()
                    .flatMap(report -> report.declarations.stream())
                    .map(Declaration::unit)
                    .filter(unit -> unit.isPlanned() && !unit.type().isContainer())
                    .map(Unit::name)
                    .collect(Collectors.toSet());
        }

        String label() {
            return (timestamp.isEmpty() ? "without a time" : timestamp) + (folder.isEmpty() ? "" : " in " + folder);
        }
    }
}
