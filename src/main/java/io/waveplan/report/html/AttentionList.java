package io.waveplan.report.html;

import static io.waveplan.report.html.AttentionList.AttentionSeverity.BLOCKS;
import static io.waveplan.report.html.AttentionList.AttentionSeverity.NOTE;
import static io.waveplan.report.html.AttentionList.AttentionSeverity.PREPARE;

import io.waveplan.report.sections.Blocker;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.view.DisplayFormat;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import io.waveplan.report.view.RepairSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lists what deserves a look in a plan, for its overview. */
public final class AttentionList {
    private static final DisplayFormat FORMAT = new DisplayFormat();

    private final PlanView plan;
    private final LinkResolver links;
    private final List<AttentionItem> items = new ArrayList<>();

    public record AttentionItem(
            AttentionSeverity severity,
            String headline,
            String detail,
            @Nullable String href) {}

    /** Whether it stops a deployment, is work to do first, or is only worth knowing. */
    public enum AttentionSeverity {
        BLOCKS("bad"),
        PREPARE("warn"),
        NOTE("info");

        private final String cssClass;

        AttentionSeverity(String cssClass) {
            this.cssClass = cssClass;
        }

        public String cssClass() {
            return cssClass;
        }

        /** For those who don't see its colour. */
        public String label() {
            return StringUtils.capitalize(name().toLowerCase(Locale.ROOT));
        }
    }

    private AttentionList(PlanView plan, LinkResolver links) {
        this.plan = plan;
        this.links = links;
    }

    /** The most severe first. */
    static List<AttentionItem> of(PlanView plan, LinkResolver links) {
        AttentionList list = new AttentionList(plan, links);
        plan.blockers().stream().findFirst().ifPresent(list::addBlockers);
        Optional.ofNullable(plan.repair()).ifPresent(list::addRepair);
        list.addCycles();
        list.addLargeWaves();
        list.addFindings();
        list.addSplitTables();
        return list.items;
    }

    private void addBlockers(Blocker worst) {
        String headline = FORMAT.count(plan.blockers().size(), "needed object") + " that no wave deploys";
        String detail = "%s holds up %s, from wave %d on."
                .formatted(worst.name(), FORMAT.count(worst.holdsUp(), "object"), worst.firstWave());
        add(BLOCKS, headline, detail, links.blockers());
    }

    private void addRepair(RepairSummary repair) {
        PlanChanges.ChangeCounts counts = repair.counts();
        String changes = "%s moved, %s added and %s removed."
                .formatted(
                        FORMAT.count(counts.moved(), "object"),
                        FORMAT.number(counts.added()),
                        FORMAT.number(counts.removed()));
        RepairSummary.CheckSummary check = repair.check();
        if (check == null) {
            add(NOTE, "This plan repairs an earlier one", changes, links.changes());
        } else if (check.violations().total() == 0) {
            add(NOTE, check.file() + " breaks no rule", changes, links.changes());
        } else {
            String headline = FORMAT.count(check.violations().total(), "violation") + " in " + check.file();
            add(PREPARE, headline, "This plan is its repair: " + changes, links.changes());
        }
    }

    private void addCycles() {
        PlanStatistics statistics = plan.statistics();
        if (statistics.cycles() > 0) {
            String headline = FORMAT.count(statistics.cycles(), "cycle") + " among "
                    + FORMAT.count(statistics.objectsInCycles(), "object");
            String detail = "Objects that need each other leave %s to add afterwards."
                    .formatted(FORMAT.count(statistics.deferredEdges(), "need"));
            add(PREPARE, headline, detail, links.cycles());
        }
    }

    private void addLargeWaves() {
        int limit = plan.options().maxSize();
        List<PlanWaveView> large =
                plan.waves().stream().filter(wave -> wave.size() > limit).toList();
        if (!large.isEmpty()) {
            PlanWaveView largest = Collections.max(large, Comparator.comparingInt(PlanWaveView::size));
            String headline = FORMAT.count(large.size(), "wave") + " above " + FORMAT.count(limit, "object");
            String detail = "Wave %d has %s, as a cycle stays whole."
                    .formatted(largest.number(), FORMAT.number(largest.size()));
            add(PREPARE, headline, detail, links.wave(largest.number()));
        }
    }

    private void addFindings() {
        addFinding(
                Finding.REVIEW,
                PREPARE,
                "object",
                "flagged for review",
                "They may need more than is known, as through dynamic SQL.");
        addFinding(
                Finding.NEEDS_ATTENTION,
                PREPARE,
                "object",
                "with conversion work left",
                "Finish each before its wave starts.");
        addFinding(Finding.LARGE_TABLE, NOTE, "large table", "to move", "Their rows need a pipeline, and time.");
    }

    private void addFinding(Finding finding, AttentionSeverity severity, String noun, String state, String advice) {
        int count = plan.count(finding);
        if (count > 0) {
            add(severity, FORMAT.count(count, noun) + " " + state, advice, links.objects(finding));
        }
    }

    private void addSplitTables() {
        PlanWaveView peak = Collections.max(plan.waves(), Comparator.comparingInt(PlanWaveView::splitTables));
        if (peak.splitTables() > 0) {
            String headline = "Up to " + FORMAT.count(peak.splitTables(), "table") + " to keep in sync";
            String detail =
                    "They move while the old system still writes them. The peak is after wave " + peak.number() + ".";
            add(NOTE, headline, detail, links.wave(peak.number()));
        }
    }

    private void add(AttentionSeverity severity, String headline, String detail, @Nullable String href) {
        items.add(new AttentionItem(severity, headline, detail, href));
    }
}
