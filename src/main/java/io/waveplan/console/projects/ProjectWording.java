package io.waveplan.console.projects;

import io.waveplan.database.target.TargetType;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.projects.model.UnmetNeedReason;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.view.HistoryEntryView;
import io.waveplan.projects.view.ProjectView;
import io.waveplan.projects.view.SizeView;
import io.waveplan.report.text.DisplayFormat;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The words and tones of a project's states. Templates know it as {@code say}. */
final class ProjectWording {
    private static final int MOST_RUNS = 12;
    private static final Map<CamelCaseEnum, String> LABELS = Map.ofEntries(
            Map.entry(Task.ETL_STABILIZATION, "Stabilize"),
            Map.entry(Task.ETL_SEED, "Seed"),
            Map.entry(Task.ETL_VALIDATE, "Validate"),
            Map.entry(UnmetNeedReason.UNPLANNED, "In no wave"),
            Map.entry(UnmetNeedReason.LATER_WAVE, "In a later wave"),
            Map.entry(UnmetNeedReason.WAVE_BEHIND, "Its wave is behind"));

    /** What a step has done, before the objects that it was done to. */
    private static final Map<String, String> DONE_TO = Map.ofEntries(
            Map.entry("begin", "Claimed"),
            Map.entry("release", "Released"),
            Map.entry("advance", "Reported on"),
            Map.entry("retry", "Cleared the failure of"),
            Map.entry("skip", "Skipped"),
            Map.entry("unskip", "Returned to the pool"),
            Map.entry("exclude", "Excluded"),
            Map.entry("include", "Included"),
            Map.entry("waive", "Recorded a waiver for"),
            Map.entry("unwaive", "Took back the waiver for"),
            Map.entry("move", "Moved"));

    private static final Map<String, String> DONE = Map.ofEntries(
            Map.entry("editProject", "The project is saved."),
            Map.entry("loadCatalog", "The catalog is loaded."),
            Map.entry("generate", "The drafts are generated. Look them over, and approve them in order."),
            Map.entry("createWave", "The wave is made."),
            Map.entry("editWave", "The wave is saved."),
            Map.entry("deleteWave", "The wave is deleted. Its objects are now in no wave."),
            Map.entry("approve", "The wave is approved."),
            Map.entry("approveAll", "The waves are approved."),
            Map.entry("withdraw", "The approval is withdrawn."),
            Map.entry("editTranslation", "The SQL is saved."),
            Map.entry("activate", "The task graph is active."),
            Map.entry("start", "The wave has started."));

    private final DisplayFormat fmt = new DisplayFormat();

    /** What the console can have done, beside the changes and transitions of a project. */
    enum ConsoleAction implements CamelCaseEnum {
        APPROVE_ALL,
        EDIT_TRANSLATION,
        ACTIVATE
    }

    public String label(CamelCaseEnum word) {
        return LABELS.getOrDefault(word, fmt.type(word.name()));
    }

    /** The same word has the same tone, for a wave and for an object. */
    public String tone(CamelCaseEnum state) {
        return switch (state.word()) {
            case "done", "finished", "completed" -> "good";
            case "approved", "running", "claimed" -> "info";
            case "skipped", "heldUp", "waiting" -> "warn";
            case "failed", "missing" -> "bad";
            default -> "plain";
        };
    }

    /** What an address says has just happened; null for what it can't say. */
    public @Nullable String notice(@Nullable String done, @Nullable String count) {
        if (done == null) {
            return null;
        }
        return DONE_TO.containsKey(done)
                ? DONE_TO.get(done) + " " + fmt.count(NumberUtils.toInt(count), "object") + "."
                : DONE.get(done);
    }

    /** A transition's summary starts with a word of the API, such as {@code begin for} or {@code etlSeed failed}. */
    public String summary(HistoryEntryView line) {
        String first = StringUtils.substringBefore(line.summary(), ' ');
        String rest = line.summary().substring(first.length());
        if (line.action().equals(Transition.TransitionType.ADVANCE.word())) {
            return step(first) + rest;
        }
        return DONE_TO.containsKey(first) ? DONE_TO.get(first) + Strings.CS.removeStart(rest, " for") : line.summary();
    }

    /** Asks before several drafts are approved, and points out those that call for a look. */
    public String approving(WaveList drafts) {
        List<Integer> review = drafts.reviews();
        return "Approve %s (%s)? That locks their objects.%s"
                .formatted(
                        fmt.count(drafts.rows().size(), "wave"),
                        fmt.runs(drafts.numbers(), MOST_RUNS),
                        review.isEmpty() ? "" : "\nTo review among them: " + fmt.runs(review, MOST_RUNS) + ".");
    }

    /** "SQL Server → Snowflake", as far as it is known. */
    public String route(ProjectView project) {
        TargetType target = project.target();
        String source = project.source();
        if (target == null) {
            return source == null ? "" : "From " + source;
        }
        return (source == null ? "To " : source + " → ") + target.displayName();
    }

    /** The figures that the input has; empty if it has none. */
    public String bulk(SizeView bulk) {
        return Stream.of(
                        bulk.rows() > 0 ? fmt.count(bulk.rows(), "row") : null,
                        bulk.bytes() > 0 ? fmt.bytes(bulk.bytes()) : null,
                        bulk.characters() > 0 ? fmt.count(bulk.characters(), "character") + " of code" : null,
                        bulk.effortHours() > 0 ? fmt.count((long) Math.ceil(bulk.effortHours()), "hour") : null)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    /** What does a task in a run; null if nothing there does. */
    public String runner(@Nullable RunnerKind runner) {
        if (runner == null) {
            return "Left for a report";
        }
        return switch (runner) {
            case NONE -> "Nothing to do";
            case TYPE_MAPPING -> "Type mapping";
            case TRANSLATOR -> "Translator";
            case JDBC_DEPLOY -> "SQL on the target";
            case JDBC_DEFERRED -> "Deferred SQL";
            case JDBC_VERIFY -> "Check that it exists";
            case JDBC_COPY -> "Copy of rows";
            case JDBC_COUNT -> "Count of rows";
            case COMMAND -> "Command";
        };
    }

    /** What a line of a log belongs to: a task, or another word. */
    public String step(String word) {
        return CamelCaseEnum.named(Task.class, word).map(this::label).orElseGet(() -> StringUtils.capitalize(word));
    }

    public String lines(List<String> names) {
        return String.join("\n", names);
    }

    /** "in 12 days", "today", "3 days ago". */
    public String distance(LocalDate day) {
        long days = ChronoUnit.DAYS.between(LocalDate.now(ZoneOffset.UTC), day);
        return days == 0 ? "today" : days > 0 ? "in " + fmt.count(days, "day") : fmt.count(-days, "day") + " ago";
    }

    /** Either end may be unknown. */
    public String span(@Nullable LocalDate start, @Nullable LocalDate end) {
        if (start == null || end == null) {
            return start != null ? "From " + fmt.day(start) : end != null ? "Until " + fmt.day(end) : "";
        }
        String from = fmt.day(start);
        return start.equals(end)
                ? from
                : (start.getYear() == end.getYear() ? StringUtils.substringBeforeLast(from, " ") : from) + " – "
                        + fmt.day(end);
    }
}
