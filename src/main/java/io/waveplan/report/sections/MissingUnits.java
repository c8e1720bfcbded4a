package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.report.analysis.Frequencies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;

@Schema(description = "What planned objects need and the input doesn't define. Temporary tables don't count.")
public record MissingUnits(
        @Schema(description = "Missing units.", example = "1")
        int totalCount,

        @Schema(description = "Needs for them.", example = "2")
        int totalReferences,

        @Schema(description = "Those needs by verb.", example = VERBS)
        SortedMap<String, Integer> relationTypes,

        @Schema(description = "The units, in order of id.") List<MissingUnit> codeUnits) {

    private static final String VERBS = "{\"SELECT - FROM\": 2}";

    @Schema(description = "A unit that is needed but not defined.")
    public record MissingUnit(
            @Schema(description = "Its id.", example = OpenApiExamples.OTHER_UNIT_ID)
            String id,

            @Schema(description = "Its name; its id if the input gives none.", example = "Legacy.dbo.FxRate")
            String canonicalName,

            @Schema(description = "The planned objects that need it directly.", example = "2")
            int requiredByCount,

            @Schema(description = "Their needs by verb.", example = VERBS)
            SortedMap<String, Integer> relationTypes) {}

    static MissingUnits of(Estate estate) {
        Map<Integer, List<Relations>> needsByUnit = new HashMap<>();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (estate.unit(unit).isPlanned() && estate.exclusion(unit, edge) == Exclusion.MISSING) {
                    needsByUnit
                            .computeIfAbsent(estate.target(edge), unused -> new ArrayList<>())
                            .add(estate.relations(edge));
                }
            }
        }
        List<MissingUnit> units = needsByUnit.entrySet().stream()
                .map(needs -> missingUnit(estate.unit(needs.getKey()), needs.getValue()))
                .sorted(Comparator.comparing(MissingUnit::id))
                .toList();
        return new MissingUnits(
                units.size(),
                units.stream().mapToInt(MissingUnit::requiredByCount).sum(),
                countVerbs(needsByUnit.values().stream().flatMap(List::stream)),
                units);
    }

    private static MissingUnit missingUnit(Unit unit, List<Relations> needs) {
        return new MissingUnit(unit.id(), unit.name().canonicalOrQualified(), needs.size(), countVerbs(needs.stream()));
    }

    private static SortedMap<String, Integer> countVerbs(Stream<Relations> needs) {
        return Frequencies.of(needs.flatMap(relations -> relations.verbs().stream()));
    }
}
