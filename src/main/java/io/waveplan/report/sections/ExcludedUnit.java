package io.waveplan.report.sections;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Unit;
import io.waveplan.report.analysis.LazyList;
import java.util.List;

@Schema(description = "A unit that is in no wave.")
public record ExcludedUnit(
        @Schema(description = "Its id.", example = OpenApiExamples.OTHER_UNIT_ID)
        String id,

        @Schema(description = "Its name.", example = "Retail.sales.Order_2019")
        String name,

        @Schema(description = "Its type.", example = "TABLE")
        String category,

        @Schema(description = "Why it isn't planned.", example = "outOfScope")
        Exclusion reason) {

    static List<ExcludedUnit> of(Estate estate) {
        List<Unit> excluded =
                estate.units().stream().filter(unit -> !unit.isPlanned()).toList();
        return LazyList.of(excluded.size(), index -> {
            Unit unit = excluded.get(index);
            return new ExcludedUnit(
                    unit.id(), unit.name().qualified(), unit.type().category(), requireNonNull(unit.exclusion()));
        });
    }
}
