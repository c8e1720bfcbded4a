package io.waveplan.intake.snowconvert;

import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.Declarations.Declaration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The reports that one conversion wrote.
 *
 * @param stamp the time in their names, as {@code yyyyMMdd.HHmmss}; empty if they have none
 */
record Run(String folder, String stamp, List<Report> reports) {
    static final Comparator<Run> NEWEST_FIRST =
            Comparator.comparing(Run::stamp).thenComparing(Run::folder).reversed();

    boolean has(ReportKind kind) {
        return reports.stream().anyMatch(report -> report.kind == kind);
    }

    boolean isWhole() {
        return has(ReportKind.UNITS) && has(ReportKind.REFERENCES);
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
        return (stamp.isEmpty() ? "without a time" : stamp) + (folder.isEmpty() ? "" : " in " + folder);
    }
}
