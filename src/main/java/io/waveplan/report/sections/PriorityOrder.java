package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Unit;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.report.analysis.LazyList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Schema(description = "The tiers of the plan, and what each priority pattern matched.")
public record PriorityOrder(
        @Schema(description = "The tiers that hold objects.")
        List<PriorityTier> tiers,

        @Schema(description = "The patterns, in the order given.")
        List<MatchedPattern> patterns) {

    private static final List<String> TIER_NAMES = List.of("priority", "regular", "etl");

    @Schema(description = "Objects of one urgency.")
    public record PriorityTier(
            @Schema(description = "0 for priority objects, 1 for regular ones, 2 for ETL.", example = "1")
            int tier,

            @Schema(description = "The tier in a word.", example = "regular")
            String name,

            @Schema(description = "Its objects.", example = "270")
            int size,

            @Schema(description = "The waves that hold them.", example = "[1, 2, 3]")
            List<Integer> waves) {}

    @Schema(description = "What one pattern matched.")
    public record MatchedPattern(
            @Schema(description = "The pattern as given.", example = "sales.*")
            String pattern,

            @Schema(description = "How many objects it matched.", example = "1")
            int matchCount,

            @Schema(description = "Their ids.", example = "[\"" + OpenApiExamples.UNIT_ID + "\"]")
            List<String> matches) {
        static List<MatchedPattern> of(List<PatternMatches> matches, List<Unit> searched) {
            return LazyList.of(matches.size(), index -> {
                int[] found = matches.get(index).members().stream().toArray();
                return new MatchedPattern(
                        matches.get(index).pattern(),
                        found.length,
                        LazyList.of(found.length, at -> searched.get(found[at]).id()));
            });
        }
    }

    static PriorityOrder of(Plan plan) {
        int[] sizes = new int[TIER_NAMES.size()];
        List<BitSet> waves = Stream.generate(BitSet::new).limit(sizes.length).toList();
        for (int object = 0; object < plan.graph().size(); object++) {
            sizes[plan.tier(object)]++;
            waves.get(plan.tier(object)).set(plan.waveOf(object) + 1);
        }
        List<PriorityTier> tiers = IntStream.range(0, sizes.length)
                .filter(tier -> sizes[tier] > 0)
                .mapToObj(tier -> new PriorityTier(
                        tier, TIER_NAMES.get(tier), sizes[tier], IntArrayList.toList(waves.get(tier).stream())))
                .toList();
        PriorityGroups.PriorityGroup priority = plan.priorityGroups().groups().get(PriorityGroups.PRIORITY);
        return new PriorityOrder(
                tiers, MatchedPattern.of(priority.matches(), plan.graph().objects()));
    }
}
