package io.waveplan.report.export;

import static io.waveplan.report.export.ExportColumn.list;
import static io.waveplan.report.export.ExportColumn.number;
import static io.waveplan.report.export.ExportColumn.text;

import io.waveplan.report.export.PlanIndex.MissingNeed;
import io.waveplan.report.export.PlanIndex.Placed;
import io.waveplan.report.search.Finding;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.CycleSummary.DeferredEdge;
import io.waveplan.report.sections.MissingUnits.MissingUnit;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlannedObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the exports' tables hold. The CSV is the first of them. */
final class PlanTables {
    private static final int NAME = 32;
    private static final int TYPE = 14;

    private PlanTables() {}

    private record CycleMember(CycleSummary cycle, PlannedObject object, List<DeferredEdge> deferred) {}

    static ExportTable<Placed> objects(PlanIndex index) {
        List<ExportColumn<Placed>> columns = List.of(
                number("Order", Placed::order),
                number("Wave", row -> row.object().partitionNumber()),
                text("Name", NAME, row -> row.object().name()),
                text("Type", TYPE, row -> row.object().category()),
                text("Wave name", NAME, row -> index.waveName(row.object().partitionNumber())),
                text(
                        "Findings",
                        NAME,
                        row -> list(index.findings().of(row.object()).stream().map(Finding::label))),
                text("Conversion", TYPE, row -> row.object().conversionStatus().words()),
                number("Level", row -> row.object().rank()),
                number("Needs directly", row -> row.object().totalDirectDependencies()),
                number("Needs in all", row -> row.object().totalDependencies()),
                number("Needed by directly", row -> row.object().totalDirectDependents()),
                number("Needed by in all", row -> row.object().totalDependents()),
                number("Cycle", row -> index.findings().cycleOf(row.object())),
                text(
                        "Missing objects",
                        NAME,
                        row -> list(index.missingOf(row.object()).stream().map(MissingUnit::canonicalName))),
                text("Pulled forward by", NAME, row -> pulledBy(row.object(), index)),
                text("Source file", NAME, row -> row.object().fileName()),
                text("Id", TYPE, row -> row.object().id()));
        return new ExportTable<>("Objects", 3, columns, index::forEachObject);
    }

    static ExportTable<Partition> waves(PlanIndex index) {
        List<ExportColumn<Partition>> columns = new ArrayList<>();
        columns.add(number("Wave", Partition::partitionNumber));
        columns.add(text("Name", NAME, Partition::name));
        columns.add(number("Objects", Partition::size));
        columns.add(text("Contents", NAME, wave -> contents(wave.byCategory())));
        columns.add(text("Waits for", NAME, wave -> waveRanges(wave.dependsOn())));
        for (Finding finding : Finding.values()) {
            columns.add(number(finding.label(), wave -> index.count(finding, wave.partitionNumber())));
        }
        columns.add(text("Note on size", NAME, Partition::sizeNote));
        return new ExportTable<>("Waves", 2, columns, rows -> index.plan().forEach(Partition.class, rows));
    }

    /** One row a member, so that a cycle of any size can be read and filtered. */
    static ExportTable<CycleMember> cycles(PlanIndex index) {
        List<ExportColumn<CycleMember>> columns = List.of(
                number("Cycle", row -> row.cycle().sccId()),
                number("Wave", row -> row.cycle().partitionNumber()),
                text("Object", NAME, row -> row.object().name()),
                text("Type", TYPE, row -> row.object().category()),
                number("Objects in cycle", row -> row.cycle().size()),
                text(
                        "Needs that are met later",
                        NAME,
                        row -> list(row.deferred().stream().map(need -> describe(need, index)))),
                text(
                        "Shortest loop (each needs the next)",
                        NAME,
                        row -> row.object().id().equals(row.cycle().nodes().get(0)) ? loop(row.cycle(), index) : null));
        return new ExportTable<>(
                "Cycles",
                3,
                columns,
                rows -> index.cycles().forEach(cycle -> members(cycle, index).forEach(rows)));
    }

    /** One row a need, so that the sheet can be filtered by wave. */
    static ExportTable<MissingNeed> missing(PlanIndex index) {
        List<ExportColumn<MissingNeed>> columns = List.of(
                text("Missing object", NAME, row -> row.unit().canonicalName()),
                number("Objects that need it", row -> row.unit().requiredByCount()),
                text("Needed by", NAME, row -> row.user().object().name()),
                text("Type", TYPE, row -> row.user().object().category()),
                number("Wave", row -> row.user().object().partitionNumber()));
        return new ExportTable<>("Missing", 1, columns, index::forEachMissingNeed);
    }

    /** Counts, the largest first. */
    static Stream<Map.Entry<String, Integer>> largestFirst(Map<String, Integer> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed());
    }

    private static @Nullable String pulledBy(PlannedObject object, PlanIndex index) {
        return object.pulledBy() == null ? null : index.nameOf(object.pulledBy());
    }

    private static String contents(Map<String, Integer> byCategory) {
        return largestFirst(byCategory)
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }

    /** Such as "Waves 1-4, 7". The word keeps a spreadsheet from taking it for a number or a date. */
    private static @Nullable String waveRanges(List<Integer> ascending) {
        if (ascending.isEmpty()) {
            return null;
        }
        StringJoiner ranges = new StringJoiner(", ", ascending.size() == 1 ? "Wave " : "Waves ", "");
        int start = 0;
        for (int end = 1; end <= ascending.size(); end++) {
            if (end == ascending.size() || ascending.get(end) != ascending.get(end - 1) + 1) {
                ranges.add(ascending.get(start) + (end - start == 1 ? "" : "-" + ascending.get(end - 1)));
                start = end;
            }
        }
        return ranges.toString();
    }

    private static Stream<CycleMember> members(CycleSummary cycle, PlanIndex index) {
        Map<String, List<DeferredEdge>> deferred =
                cycle.deferredEdges().stream().collect(Collectors.groupingBy(DeferredEdge::from));
        return cycle.nodes().stream()
                .map(id -> new CycleMember(cycle, index.placed(id).object(), deferred.getOrDefault(id, List.of())));
    }

    private static String describe(DeferredEdge need, PlanIndex index) {
        String verbs = String.join(", ", need.relationTypes());
        return index.nameOf(need.to()) + (verbs.isEmpty() ? "" : " (" + verbs + ")");
    }

    private static String loop(CycleSummary cycle, PlanIndex index) {
        List<String> ids = cycle.shortestLoop();
        return Stream.concat(ids.stream(), Stream.of(ids.get(0)))
                .map(index::nameOf)
                .collect(Collectors.joining(" → "));
    }
}
