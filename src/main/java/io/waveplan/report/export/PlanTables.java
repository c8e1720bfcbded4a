package io.waveplan.report.export;

import static io.waveplan.report.export.ExportTable.ExportColumn.list;
import static io.waveplan.report.export.ExportTable.ExportColumn.number;
import static io.waveplan.report.export.ExportTable.ExportColumn.text;
import static java.util.Objects.requireNonNull;

import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.export.ExportTable.ExportColumn;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.CycleSummary.DeferredEdge;
import io.waveplan.report.sections.ExcludedEdges;
import io.waveplan.report.sections.MissingUnits;
import io.waveplan.report.sections.MissingUnits.MissingUnit;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.view.DisplayFormat;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.FindingDetector;
import io.waveplan.report.view.FoundObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of the workbook, of which the CSV is the first. It indexes the objects in one pass, and keeps only those
 * that a cycle, a missing unit or a pulled object refers to.
 */
final class PlanTables {
    private static final int NAME_WIDTH = 32;
    private static final int TYPE_WIDTH = 14;

    private final PlanSections plan;
    private final List<CycleSummary> cycles;

    private final FindingDetector findings;
    private final Map<String, List<MissingUnit>> missingByDependent = new HashMap<>();
    private final Map<String, List<MissingNeed>> needsByMissingId = new LinkedHashMap<>();
    private final Map<String, PlannedObject> referredTo = new HashMap<>();
    private final List<String> waveNames = new ArrayList<>();
    private final int[][] waveCountsByFinding;

    record MissingNeed(MissingUnit unit, FoundObject dependent) {}

    private record CycleMember(CycleSummary cycle, PlannedObject object, List<DeferredEdge> deferred) {}

    PlanTables(PlanSections plan) {
        this.plan = plan;
        this.cycles = plan.list(CycleSummary.class);

        this.findings = new FindingDetector(cycles);
        indexMissingNeeds();
        plan.forEach(Partition.class, wave -> waveNames.add(wave.name()));
        this.waveCountsByFinding = new int[Finding.values().length][waveNames.size()];
        indexObjects();
    }

    ExportTable<FoundObject> objects() {
        List<ExportColumn<FoundObject>> columns = List.of(
                number("Order", FoundObject::order),
                number("Wave", row -> row.object().partitionNumber()),
                text("Name", NAME_WIDTH, row -> row.object().name()),
                text("Type", TYPE_WIDTH, row -> row.object().category()),
                text("Wave name", NAME_WIDTH, row -> waveNames.get(row.object().partitionNumber() - 1)),
                text("Findings", NAME_WIDTH, row -> list(row.findings().stream().map(Finding::label))),
                text(
                        "Conversion",
                        TYPE_WIDTH,
                        row -> row.object().conversionStatus().words()),
                number("Level", row -> row.object().rank()),
                number("Needs directly", row -> row.object().totalDirectDependencies()),
                number("Needs in all", row -> row.object().totalDependencies()),
                number("Needed by directly", row -> row.object().totalDirectDependents()),
                number("Needed by in all", row -> row.object().totalDependents()),
                number("Cycle", FoundObject::sccId),
                text(
                        "Missing objects",
                        NAME_WIDTH,
                        row -> list(missingOf(row.object()).stream().map(MissingUnit::canonicalName))),
                text("Pulled forward by", NAME_WIDTH, row -> pulledBy(row.object())),
                text("Source file", NAME_WIDTH, row -> row.object().fileName()),
                text("Id", TYPE_WIDTH, row -> row.object().id()));
        return new ExportTable<>("Objects", 3, columns, this::forEachObject);
    }

    ExportTable<Partition> waves() {
        List<ExportColumn<Partition>> columns = new ArrayList<>();
        columns.add(number("Wave", Partition::partitionNumber));
        columns.add(text("Name", NAME_WIDTH, Partition::name));
        columns.add(number("Objects", Partition::size));
        columns.add(text("Contents", NAME_WIDTH, wave -> contents(wave.byCategory())));
        columns.add(text("Waits for", NAME_WIDTH, wave -> waveRanges(wave.dependsOn())));
        for (Finding finding : Finding.values()) {
            columns.add(number(
                    finding.label(), wave -> waveCountsByFinding[finding.ordinal()][wave.partitionNumber() - 1]));
        }
        columns.add(text("Note on size", NAME_WIDTH, Partition::sizeNote));
        return new ExportTable<>("Waves", 2, columns, rows -> plan.forEach(Partition.class, rows));
    }

    /** One row a member, so that a cycle of any size can be read and filtered. */
    ExportTable<CycleMember> cycles() {
        List<ExportColumn<CycleMember>> columns = List.of(
                number("Cycle", row -> row.cycle().sccId()),
                number("Wave", row -> row.cycle().partitionNumber()),
                text("Object", NAME_WIDTH, row -> row.object().name()),
                text("Type", TYPE_WIDTH, row -> row.object().category()),
                number("Objects in cycle", row -> row.cycle().size()),
                text(
                        "Needs that are met later",
                        NAME_WIDTH,
                        row -> list(row.deferred().stream().map(this::describe))),
                text(
                        "Shortest loop (each needs the next)",
                        NAME_WIDTH,
                        row -> row.object().id().equals(row.cycle().nodes().get(0)) ? loop(row.cycle()) : null));
        return new ExportTable<>(
                "Cycles",
                3,
                columns,
                rows -> cycles.forEach(cycle -> members(cycle).forEach(rows)));
    }

    /** One row a need, so that the sheet can be filtered by wave. What is needed soonest comes first. */
    ExportTable<MissingNeed> missing() {
        List<ExportColumn<MissingNeed>> columns = List.of(
                text("Missing object", NAME_WIDTH, row -> row.unit().canonicalName()),
                number("Objects that need it", row -> row.unit().requiredByCount()),
                text("Needed by", NAME_WIDTH, row -> row.dependent().object().name()),
                text("Type", TYPE_WIDTH, row -> row.dependent().object().category()),
                number("Wave", row -> row.dependent().object().partitionNumber()));
        return new ExportTable<>(
                "Missing", 1, columns, rows -> needsByMissingId.values().forEach(needs -> needs.forEach(rows)));
    }

    int count(Finding finding) {
        return Arrays.stream(waveCountsByFinding[finding.ordinal()]).sum();
    }

    private void indexMissingNeeds() {
        Map<String, MissingUnit> missing = plan.get(MissingUnits.class).codeUnits().stream()
                .collect(Collectors.toMap(MissingUnit::id, unit -> unit));
        plan.forEach(ExcludedEdges.class, ExcludedEdges.ExcludedEdge.class, edge -> {
            MissingUnit needed = missing.get(edge.to());
            if (needed != null) {
                missingByDependent
                        .computeIfAbsent(edge.from(), unused -> new ArrayList<>())
                        .add(needed);
            }
        });
        missingByDependent.values().forEach(units -> units.sort(Comparator.comparing(MissingUnit::canonicalName)));
    }

    /** An object that pulls another forward needs it, so it comes later or is in the same cycle. */
    private void indexObjects() {
        Set<String> pullers = new HashSet<>();
        forEachObject(row -> {
            PlannedObject object = row.object();
            List<Finding> found = row.findings();
            found.forEach(finding -> waveCountsByFinding[finding.ordinal()][object.partitionNumber() - 1]++);
            for (MissingUnit unit : missingOf(object)) {
                needsByMissingId
                        .computeIfAbsent(unit.id(), unused -> new ArrayList<>())
                        .add(new MissingNeed(unit, row));
            }
            if (object.pulledBy() != null) {
                pullers.add(object.pulledBy());
            }
            if (found.contains(Finding.CYCLE) || pullers.contains(object.id())) {
                referredTo.put(object.id(), object);
            }
        });
    }

    private void forEachObject(Consumer<FoundObject> action) {
        int[] order = {0};
        plan.forEach(PlannedObject.class, object -> action.accept(findings.describe(++order[0], object)));
    }

    /** An object that is in a cycle, or pulls another forward. */
    private PlannedObject referredObject(String id) {
        return requireNonNull(referredTo.get(id), id);
    }

    private String nameOf(String id) {
        return referredObject(id).name();
    }

    private List<MissingUnit> missingOf(PlannedObject object) {
        return missingByDependent.getOrDefault(object.id(), List.of());
    }

    private @Nullable String pulledBy(PlannedObject object) {
        return object.pulledBy() == null ? null : nameOf(object.pulledBy());
    }

    private static String contents(Map<String, Integer> byCategory) {
        return Frequencies.largestFirst(byCategory).stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }

    /** Such as "Waves 1-4, 7". The word keeps a spreadsheet from taking it for a number or a date. */
    private static @Nullable String waveRanges(List<Integer> ascending) {
        if (ascending.isEmpty()) {
            return null;
        }
        return (ascending.size() == 1 ? "Wave " : "Waves ")
                + new DisplayFormat().ranges(ascending, ascending.size()).replace('–', '-');
    }

    private Stream<CycleMember> members(CycleSummary cycle) {
        Map<String, List<DeferredEdge>> deferred =
                cycle.deferredEdges().stream().collect(Collectors.groupingBy(DeferredEdge::from));
        return cycle.nodes().stream()
                .map(id -> new CycleMember(cycle, referredObject(id), deferred.getOrDefault(id, List.of())));
    }

    private String describe(DeferredEdge need) {
        String verbs = String.join(", ", need.relationTypes());
        return nameOf(need.to()) + (verbs.isEmpty() ? "" : " (" + verbs + ")");
    }

    private String loop(CycleSummary cycle) {
        List<String> ids = cycle.shortestLoop();
        return Stream.concat(ids.stream(), Stream.of(ids.get(0)))
                .map(this::nameOf)
                .collect(Collectors.joining(" → "));
    }
}
