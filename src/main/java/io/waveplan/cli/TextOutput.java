package io.waveplan.cli;

import com.google.errorprone.annotations.FormatMethod;
import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.paging.Page;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanCheck;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanStatistics;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A short table for people, and a line of progress if they are watching. */
final class TextOutput implements CommandOutput {
    private static final int MAX_ROWS = 25;
    private static final String ROW = "%5s %6s  %s";
    private static final String CLEAR_LINE = "\r" + " ".repeat(40) + "\r";
    private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");

    private final PrintWriter out;
    private final PrintWriter err;

    // Console.isTerminal needs Java 22. On 22 to 24 alone a redirected run has a console too, and shows progress.
    @SuppressWarnings("SystemConsoleNull")
    private final boolean terminal = System.console() != null;

    TextOutput(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    @Override
    public void showProgress(PlanningProgress progress) {
        replaceProgressLine(
                String.format(Locale.ROOT, "%s: %,d units", progress.step().word(), progress.unitsRead()));
    }

    @Override
    public void showPlan(PlanReport report, Path file, RegistryFolder.@Nullable WriteBackResult update) {
        replaceProgressLine("");
        print(out, ROW, "Wave", "Size", "Content");
        List<Partition> waves = report.partitions();
        for (Partition wave : waves.subList(0, Math.min(MAX_ROWS, waves.size()))) {
            print(out, ROW, wave.partitionNumber(), wave.size(), wave.name());
        }
        if (waves.size() > MAX_ROWS) {
            print(out, ROW, "", "", "... and " + (waves.size() - MAX_ROWS) + " more waves");
        }
        PlanStatistics figures = report.statistics();
        out.println();
        print(
                out,
                "Objects: %,d. Waves: %,d. Cycles: %,d. Missing objects: %,d.",
                figures.objects(),
                figures.waves(),
                figures.cycles(),
                figures.missingObjects());
        print(
                out,
                "%.0f%% of dependencies are inside a wave. A wave waits for %.1f others on average.",
                100 * figures.insideShare(),
                figures.waitsFor());
        report.blockers().stream()
                .findFirst()
                .ifPresent(worst -> print(
                        out,
                        "Blockers: %,d. The worst, %s, holds up %,d of the objects from wave %d on.",
                        report.blockers().size(),
                        worst.name(),
                        worst.holdsUp(),
                        worst.firstWave()));
        PlanCheck check = report.check();
        if (check != null) {
            print(
                    out,
                    "Check of %s: %s",
                    check.file(),
                    check.valid()
                            ? "it breaks no rule."
                            : check.violations().size() + " violation(s). The waves above are its repair.");
            printList(
                    check.violations(),
                    MAX_ROWS,
                    broken -> (broken.line() == null ? "" : "line " + broken.line() + ": ") + broken.detail());
        }
        if (report.changes() != null) {
            printSummary(report.changes(), MAX_ROWS);
        }
        print(out, "Plan: %s", file);
        if (update != null) {
            print(out, "Registry: %s.", CommandOutput.describeUpdate(update));
        }
        report.metadata().warnings().forEach(warning -> print(err, "Warning: %s", warning));
    }

    @Override
    public void showExplanation(Explanation explanation) {
        replaceProgressLine("");
        print(out, "%s", describe(explanation.object()));
        for (Explanation.ExplanationReason reason : explanation.reasons()) {
            print(out, "  %s", reason.detail());
            if (reason.chain().size() > 2) {
                print(
                        out,
                        "      %s",
                        reason.chain().stream().map(ObjectRef::name).collect(Collectors.joining(" -> ")));
            }
        }
        printNeighbours("Upstream", explanation.upstream());
        printNeighbours("Downstream", explanation.downstream());
    }

    @Override
    public void showChanges(PlanChanges changes) {
        replaceProgressLine("");
        printSummary(changes, Integer.MAX_VALUE);
        printList(changes.added(), Integer.MAX_VALUE, object -> "added: " + describe(object));
        printList(changes.removed(), Integer.MAX_VALUE, object -> "removed: " + describe(object));
    }

    @Override
    public void showError(String message) {
        replaceProgressLine("");
        print(err, "Error: %s", message);
    }

    private void printSummary(PlanChanges changes, int most) {
        PlanChanges.ChangeCounts counts = changes.summary();
        print(
                out,
                "Against %s: %,d added, %,d removed, %,d moved.",
                changes.against(),
                counts.added(),
                counts.removed(),
                counts.moved());
        printList(
                changes.moved(),
                most,
                move -> "%s, from the old wave %d to wave %d: %s"
                        .formatted(move.name(), move.fromWave(), move.toWave(), move.detail()));
    }

    private void printNeighbours(String side, Page<Explanation.Neighbour> page) {
        print(out, "%s: %,d", side, page.total());
        page.items()
                .forEach(item -> print(
                        out,
                        "  %s%s",
                        describe(item.object()),
                        item.distance() == 1 ? "" : ", " + item.distance() + " steps away"));
    }

    private <T> void printList(List<T> items, int most, Function<T, String> line) {
        items.stream().limit(most).forEach(item -> print(out, "  %s", line.apply(item)));
        if (items.size() > most) {
            print(out, "  ... and %,d more", items.size() - most);
        }
    }

    private static String describe(ObjectRef object) {
        return "%s (%s) in %s"
                .formatted(
                        object.name(), object.category(), object.wave() == null ? "no wave" : "wave " + object.wave());
    }

    private void replaceProgressLine(String text) {
        if (terminal) {
            err.print(CLEAR_LINE + text);
            err.flush();
        }
    }

    /** Names come from the input, so they must not be able to steer the terminal. */
    @FormatMethod
    private static void print(PrintWriter to, String format, Object... values) {
        to.println(CONTROL_CHARACTER
                .matcher(String.format(Locale.ROOT, format, values))
                .replaceAll("?"));
        to.flush();
    }
}
