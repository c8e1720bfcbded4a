package io.waveplan.report.html;

import io.waveplan.report.search.Finding;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.text.DisplayFormat;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import io.waveplan.report.view.RepairSummary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something about a plan that deserves a look.
 *
 * @param tone {@code bad} for what stops a deployment, {@code warn} for work to do first, else {@code info}
 */
public record AttentionItem(
        String tone,
        String headline,
        String detail,
        @Nullable String href) {
    private static final DisplayFormat FORMATS = new DisplayFormat();

    /** The gravest first. */
    static List<AttentionItem> of(PlanView plan, LinkResolver links) {
        return Stream.of(
                        blockers(plan, links),
                        Optional.ofNullable(plan.repair()).map(repair -> repair(repair, links)),
                        cycles(plan, links),
                        largeWaves(plan, links),
                        finding(
                                plan,
                                links,
                                Finding.REVIEW,
                                "warn",
                                "object",
                                "flagged for review",
                                "They may need more than is known, as through dynamic SQL."),
                        finding(
                                plan,
                                links,
                                Finding.NEEDS_ATTENTION,
                                "warn",
                                "object",
                                "with conversion work left",
                                "Finish each before its wave starts."),
                        finding(
                                plan,
                                links,
                                Finding.LARGE_TABLE,
                                "info",
                                "large table",
                                "to move",
                                "Their rows need a pipeline, and time."),
                        splitTables(plan, links))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The tone in a word, for those who don't see its colour. */
    public String label() {
        return switch (tone) {
            case "bad" -> "Blocks";
            case "warn" -> "Prepare";
            default -> "Note";
        };
    }

    private static Optional<AttentionItem> blockers(PlanView plan, LinkResolver links) {
        return plan.blockers().stream()
                .findFirst()
                .map(worst -> new AttentionItem(
                        "bad",
                        FORMATS.count(plan.blockers().size(), "needed object") + " that no wave deploys",
                        "%s holds up %s, from wave %d on."
                                .formatted(worst.name(), FORMATS.count(worst.holdsUp(), "object"), worst.firstWave()),
                        links.blockers()));
    }

    private static AttentionItem repair(RepairSummary repair, LinkResolver links) {
        PlanChanges.ChangeCounts counts = repair.counts();
        String changes = "%s moved, %s added and %s removed."
                .formatted(
                        FORMATS.count(counts.moved(), "object"),
                        FORMATS.number(counts.added()),
                        FORMATS.number(counts.removed()));
        RepairSummary.CheckSummary check = repair.check();
        if (check == null) {
            return new AttentionItem("info", "This plan repairs an earlier one", changes, links.changes());
        }
        long violations = check.violations().total();
        return violations == 0
                ? new AttentionItem("info", check.file() + " breaks no rule", changes, links.changes())
                : new AttentionItem(
                        "warn",
                        FORMATS.count(violations, "violation") + " in " + check.file(),
                        "This plan is its repair: " + changes,
                        links.changes());
    }

    private static Optional<AttentionItem> cycles(PlanView plan, LinkResolver links) {
        PlanStatistics figures = plan.statistics();
        return Optional.of(new AttentionItem(
                        "warn",
                        FORMATS.count(figures.cycles(), "cycle") + " among "
                                + FORMATS.count(figures.objectsInCycles(), "object"),
                        "Objects that need each other leave %s to add afterwards."
                                .formatted(FORMATS.count(figures.deferredEdges(), "need")),
                        links.cycles()))
                .filter(concern -> figures.cycles() > 0);
    }

    private static Optional<AttentionItem> largeWaves(PlanView plan, LinkResolver links) {
        int limit = plan.options().maxSize();
        List<PlanWaveView> large =
                plan.waves().stream().filter(wave -> wave.size() > limit).toList();
        return large.stream()
                .max(Comparator.comparingInt(PlanWaveView::size))
                .map(largest -> new AttentionItem(
                        "warn",
                        FORMATS.count(large.size(), "wave") + " above " + FORMATS.count(limit, "object"),
                        "Wave %d has %s, as a cycle stays whole."
                                .formatted(largest.number(), FORMATS.number(largest.size())),
                        links.wave(largest.number())));
    }

    private static Optional<AttentionItem> finding(
            PlanView plan, LinkResolver links, Finding finding, String tone, String noun, String state, String advice) {
        int count = plan.count(finding);
        return Optional.of(new AttentionItem(
                        tone, FORMATS.count(count, noun) + " " + state, advice, links.objects(finding)))
                .filter(concern -> count > 0);
    }

    private static Optional<AttentionItem> splitTables(PlanView plan, LinkResolver links) {
        return plan.waves().stream()
                .max(Comparator.comparingInt(PlanWaveView::splitTables))
                .filter(peak -> peak.splitTables() > 0)
                .map(peak -> new AttentionItem(
                        "info",
                        "Up to " + FORMATS.count(peak.splitTables(), "table") + " to keep in sync",
                        "They move while the old system still writes them. The peak is after wave " + peak.number()
                                + ".",
                        links.wave(peak.number())));
    }
}
