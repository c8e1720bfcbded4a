package io.waveplan.report.sections;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.analysis.LazyList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.SortedMap;

@Schema(description = "The dependencies that don't order the plan. With `graphSummary.edges` they add up to all.")
public record ExcludedEdges(
        @Schema(description = "How many there are.", example = "3")
        int total,

        @Schema(description = "Their counts by reason.", example = "{\"missing\": 2, \"selfReference\": 1}")
        SortedMap<String, Integer> byReason,

        @Schema(description = "The edges.") List<ExcludedEdge> edges) {

    @Schema(description = "One dependency that was left out: `from` needs `to`.")
    public record ExcludedEdge(
            @Schema(description = "The unit that has the need.", example = OpenApiExamples.UNIT_ID)
            String from,

            @Schema(description = "The unit that it needs.", example = OpenApiExamples.OTHER_UNIT_ID)
            String to,

            @Schema(description = "Why `from` isn't planned; if it is, why `to` doesn't count.", example = "missing")
            Exclusion reason) {}

    static ExcludedEdges of(Estate estate) {
        IntList units = new IntArrayList();
        IntList edges = new IntArrayList();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (estate.exclusion(unit, edge) != null) {
                    units.add(unit);
                    edges.add(edge);
                }
            }
        }
        List<ExcludedEdge> excluded = LazyList.of(
                edges.size(),
                index -> new ExcludedEdge(
                        estate.unit(units.getInt(index)).id(),
                        estate.unit(estate.target(edges.getInt(index))).id(),
                        requireNonNull(estate.exclusion(units.getInt(index), edges.getInt(index)))));
        return new ExcludedEdges(
                excluded.size(), Frequencies.of(excluded.stream().map(edge -> edge.reason.word())), excluded);
    }
}
