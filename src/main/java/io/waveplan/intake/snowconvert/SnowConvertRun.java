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
 * @param timestamp the time in their names, as {@code yyyyMMdd.HHmmss}; empty if they have none
 */
record SnowConvertRun(String folder, String timestamp, List<SnowConvertReport> reports) {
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
