package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Unit;
import io.waveplan.intake.WaveTable;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.planning.rules.RuleViolation;
import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.WaveVolume;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.compare.ExternalPlan;
import io.waveplan.report.text.GroupPhrases;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "The rules that a plan made elsewhere breaks. The waves beside this are its repair, and `changes` has the moves.")
public record PlanCheck(
        @Schema(description = "The file that was checked.", example = "waves.csv")
        String file,

        @Schema(description = "Whether it breaks no rule.", example = "false")
        boolean valid,

        @Schema(description = "The violations by rule.", example = "{\"order\": 2, \"size\": 1}")
        SortedMap<String, Integer> byRule,

        @Schema(description = "The violations.") List<ReportedViolation> violations) {

    @Schema(name = "Violation", description = "One broken rule. Wave numbers are those of the file.")
    public record ReportedViolation(
            @Schema(
                    description =
                            "`complete`, `order`, `cycle`, `size`, `pin`, `helpers`, `priority`, `useCase`, `ordering`, `numbering`;"
                                    + " for a row, `unknown`, `duplicate` or `notPlanned`.",
                    example = "order")
            String rule,

            @Schema(
                    description = "The fault in words.",
                    example = "sales.Report in wave 1 needs sales.Order in wave 2.")
            String detail,

            @Schema(description = "The id of the object at fault.", example = OpenApiExamples.UNIT_ID, nullable = true)
            @Nullable
            String object,

            @Schema(
                    description = "The id of the one that it is at odds with.",
                    example = OpenApiExamples.OTHER_UNIT_ID,
                    nullable = true)
            @Nullable
            String other,

            @Schema(description = "The wave at fault.", example = "1", nullable = true) @Nullable
            Integer wave,

            @Schema(description = "The line of the object's row.", example = "17", nullable = true) @Nullable
            Integer line) {

        public static ReportedViolation ofRow(
                String rule, String detail, @Nullable String object, WaveTable.WaveTableRow row) {
            return new ReportedViolation(rule, detail, object, null, row.wave(), row.line() == 0 ? null : row.line());
        }
    }

    public static PlanCheck of(ExternalPlan table, EarlierPlan outline, PlanningProblem problem) {
        WaveAssignment assignment = WaveAssignment.of(outline.baseline(), problem.graph());
        List<RuleViolation> broken = RuleChecker.violations(assignment, problem);
        List<ReportedViolation> ofRows = new ArrayList<>(table.faultyRows());
        table.entryOfUnit().forEach((number, row) -> {
            Unit unit = problem.graph().estate().unit(number);
            if (unit.exclusion() != null) {
                String detail = "%s has a wave, but isn't planned (%s)."
                        .formatted(unit.name().qualified(), unit.exclusion().word());
                ofRows.add(ReportedViolation.ofRow("notPlanned", detail, unit.id(), row));
            }
        });
        IntList numbers = outline.numbers();
        IntStream.range(0, numbers.size())
                .filter(wave -> numbers.getInt(wave) != wave + 1)
                .findFirst()
                .ifPresent(wave -> ofRows.add(new ReportedViolation(
                        "numbering",
                        "Waves are numbered from 1 without gaps, so wave %d becomes wave %d."
                                .formatted(numbers.getInt(wave), wave + 1),
                        null,
                        null,
                        numbers.getInt(wave),
                        null)));
        Describer describer = new Describer(table, outline, problem, assignment);
        return new PlanCheck(
                table.table().file(),
                broken.isEmpty() && ofRows.isEmpty(),
                Frequencies.of(Stream.concat(
                        broken.stream().map(violation -> violation.rule().word()),
                        ofRows.stream().map(ReportedViolation::rule))),
                LazyList.of(
                        broken.size() + ofRows.size(),
                        at -> at < broken.size()
                                ? describer.describe(broken.get(at))
                                : ofRows.get(at - broken.size())));
    }

    private record Describer(ExternalPlan table, EarlierPlan outline, PlanningProblem brief, WaveAssignment places) {
        ReportedViolation describe(RuleViolation broken) {
            int object = broken.object();
            int other = broken.other();
            String detail = switch (broken.rule()) {
                case COMPLETE -> placed(object) + ".";
                case ORDER -> placed(object) + " needs " + placed(other) + ".";
                case CYCLE -> placed(object) + " is in a cycle with " + placed(other) + ".";
                case PIN ->
                    placed(object) + " is pinned to wave "
                            + (brief.pins().waveOf().get(object) + 1) + ".";
                case SIZE -> oversize(places.waveOf()[object]);
                case HELPERS, PRIORITY, USE_CASE, ORDERING ->
                    "%s %s, such as %s."
                            .formatted(placed(object), GroupPhrases.apart(brief, object, other), placed(other));
            };
            WaveTable.WaveTableRow row = table.entryOfUnit().get(brief.graph().unitOf(object));
            boolean ofWave = broken.rule() == RuleViolation.Rule.SIZE;
            return new ReportedViolation(
                    broken.rule().word(),
                    detail,
                    ofWave ? null : brief.graph().unit(object).id(),
                    other == object ? null : brief.graph().unit(other).id(),
                    row == null ? null : row.wave(),
                    row == null || row.line() == 0 || ofWave ? null : row.line());
        }

        private String oversize(int wave) {
            IntList members = IntArrayList.toList(outline.waves().get(wave).ids().stream()
                    .mapToInt(id ->
                            brief.graph().objectOf(brief.finder().withId(id).getInt(0)))
                    .filter(object -> object >= 0));
            String excess = members.size() > brief.options().maxSize()
                    ? "%d objects, and maxSize is %d"
                            .formatted(members.size(), brief.options().maxSize())
                    : WaveVolume.excess(WaveVolume.of(brief.graph(), members), brief.options())
                            .orElse("more than its limits allow");
            return "Wave %d holds %s.".formatted(outline.numbers().getInt(wave), excess);
        }

        private String placed(int object) {
            int wave = places.waveOf()[object];
            return brief.graph().unit(object).name().qualified()
                    + (wave == WaveAssignment.NONE
                            ? " is in no wave"
                            : " in wave " + outline.numbers().getInt(wave));
        }
    }
}
