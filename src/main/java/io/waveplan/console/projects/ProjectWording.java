package io.waveplan.console.projects;

import io.waveplan.database.target.TargetType;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.projects.model.Change.ChangeType;
import io.waveplan.projects.model.UnmetNeedReason;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.Transition.TransitionType;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.view.HistoryEntryView;
import io.waveplan.projects.view.ProjectView;
import io.waveplan.projects.view.SizeView;
import io.waveplan.report.view.DisplayFormat;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The console's words and colours for a project's states, changes and figures. Templates know it as {@code wording}. */
final class ProjectWording {
    private static final int MOST_RANGES = 12;
    private static final Map<CamelCaseEnum, String> LABELS = Map.ofEntries(
            Map.entry(Task.ETL_STABILIZATION, "Stabilize"),
            Map.entry(Task.ETL_SEED, "Seed"),
            Map.entry(Task.ETL_VALIDATE, "Validate"),
            Map.entry(UnmetNeedReason.UNPLANNED, "In no wave"),
            Map.entry(UnmetNeedReason.LATER_WAVE, "In a later wave"),
            Map.entry(UnmetNeedReason.WAVE_BEHIND, "Its wave is behind"));

    /** What a step has done, before the objects that it was done to. */
    private static final Map<CamelCaseEnum, String> VERBS = Map.ofEntries(
            Map.entry(TransitionType.BEGIN, "Claimed"),
            Map.entry(TransitionType.RELEASE, "Released"),
            Map.entry(TransitionType.ADVANCE, "Reported on"),
            Map.entry(TransitionType.RETRY, "Cleared the failure of"),
            Map.entry(TransitionType.SKIP, "Skipped"),
            Map.entry(TransitionType.SKIP_DEFERRED, "Skipped the deferred statements of"),
            Map.entry(TransitionType.UNSKIP, "Returned to the pool"),
            Map.entry(TransitionType.EXCLUDE, "Excluded"),
            Map.entry(TransitionType.INCLUDE, "Included"),
            Map.entry(TransitionType.WAIVE, "Recorded a waiver for"),
            Map.entry(TransitionType.UNWAIVE, "Took back the waiver for"),
            Map.entry(ChangeType.MOVE, "Moved"));

    private static final Map<CamelCaseEnum, String> NOTICES = Map.ofEntries(
            Map.entry(ChangeType.EDIT_PROJECT, "The project is saved."),
            Map.entry(ChangeType.LOAD_CATALOG, "The catalog is loaded."),
            Map.entry(ChangeType.GENERATE, "The drafts are generated. Look them over, and approve them in order."),
            Map.entry(ChangeType.CHANGE_TARGET, "The target is changed."),
            Map.entry(ChangeType.CREATE_WAVE, "The wave is made."),
            Map.entry(ChangeType.EDIT_WAVE, "The wave is saved."),
            Map.entry(ChangeType.DELETE_WAVE, "The wave is deleted. Its objects are now in no wave."),
            Map.entry(ChangeType.APPROVE, "The wave is approved."),
            Map.entry(ConsoleAction.APPROVE_ALL, "The waves are approved."),
            Map.entry(ChangeType.WITHDRAW, "The approval is withdrawn."),
            Map.entry(ConsoleAction.EDIT_TRANSLATION, "The SQL is saved."),
            Map.entry(ConsoleAction.ACCEPT_LOSSES, "The accepted losses are saved."),
            Map.entry(ConsoleAction.REDEPLOY, "Its tasks have reopened, and the run of its wave deploys it again."),
            Map.entry(ConsoleAction.ACTIVATE, "The task graph is active."),
            Map.entry(ChangeType.START, "The wave has started."));

    private final DisplayFormat fmt = new DisplayFormat();

    /** What the console can have done, beside the changes and transitions of a project. */
    enum ConsoleAction implements CamelCaseEnum {
        APPROVE_ALL,
        ACCEPT_LOSSES,
        EDIT_TRANSLATION,
        REDEPLOY,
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
            case "deferred", "skipped", "heldUp", "waiting" -> "warn";
            case "failed", "missing" -> "bad";
            default -> "plain";
        };
    }

    /** The notice for the action that an address says has just happened; null for an unknown one. */
    public @Nullable String notice(@Nullable String done, @Nullable String count) {
        return textFor(done, VERBS)
                .map(verb -> verb + " " + fmt.count(NumberUtils.toInt(count), "object") + ".")
                .or(() -> textFor(done, NOTICES))
                .orElse(null);
    }

    /** A transition's summary starts with the API's word for it or for its task, where the console has its own. */
    public String summary(HistoryEntryView entry) {
        Task task = entry.task();
        if (task != null) {
            return label(task) + Strings.CS.removeStart(entry.summary(), task.word());
        }
        return CamelCaseEnum.named(TransitionType.class, entry.action())
                .map(type -> VERBS.get(type) + Strings.CS.removeStart(entry.summary(), type.word() + " for"))
                .orElse(entry.summary());
    }

    /** Asks before several drafts are approved, and points out those that call for a look. */
    public String approving(WaveList drafts) {
        List<Integer> review = drafts.reviews();
        return "Approve %s (%s)? That locks their objects.%s"
                .formatted(
                        fmt.count(drafts.rows().size(), "wave"),
                        fmt.ranges(drafts.numbers(), MOST_RANGES),
                        review.isEmpty() ? "" : "\nTo review among them: " + fmt.ranges(review, MOST_RANGES) + ".");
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
    public String size(SizeView size) {
        return Stream.of(
                        size.rows() > 0 ? fmt.count(size.rows(), "row") : null,
                        size.bytes() > 0 ? fmt.bytes(size.bytes()) : null,
                        size.characters() > 0 ? fmt.count(size.characters(), "character") + " of code" : null,
                        size.effortHours() > 0 ? fmt.count((long) Math.ceil(size.effortHours()), "hour") : null)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    /** The runner is null for a task that no run does. */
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
            case JDBC_VERIFY -> "Comparison with the source";
            case JDBC_COPY -> "Copy of rows";
            case JDBC_COUNT -> "Checksums of rows";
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
    public String distance(LocalDate today, LocalDate day) {
        long days = ChronoUnit.DAYS.between(today, day);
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

    private static Optional<String> textFor(@Nullable String word, Map<CamelCaseEnum, String> texts) {
        return texts.keySet().stream()
                .filter(action -> action.word().equals(word))
                .findFirst()
                .map(texts::get);
    }
}
