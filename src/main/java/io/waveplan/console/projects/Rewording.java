package io.waveplan.console.projects;

import io.waveplan.platform.http.Problem;
import io.waveplan.report.text.DisplayFormat;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Puts a problem into words that fit a page. The API's advice names its fields, where a page has buttons. */
final class Rewording {
    private static final Map<String, String> PHRASES = Map.ofEntries(
            Map.entry("Give the name of a connection from GET /connections", "Choose a connection"),
            Map.entry("an admin to add takeOver", "an admin to take it over"),
            Map.entry("GET /projects lists yours", "It may be deleted, or in another workspace"),
            Map.entry(
                    "ids names no object. Give ids from the project's objects",
                    "No object is ticked. Tick at least one"),
            Map.entry(" Give ids from the project's objects.", ""),
            Map.entry("; cascade does that", ""),
            Map.entry(
                    "The form has no file. Add one or more file parts named 'registry'",
                    "Choose or drop at least one file"),
            Map.entry("skip needs a reason", "Skipping needs a reason"),
            Map.entry("Unskip it first", "Return it to the pool first"),
            Map.entry("Unskip that first", "Return that to the pool first"),
            Map.entry("Skip it and unskip it", "Skip it and return it to the pool"),
            Map.entry("projectPath '", "The path '"),
            Map.entry(
                    "Give a projectPath or a connection, or upload the files as multipart/form-data",
                    "Name a folder or a file"));

    /** An object's name may hold these too, so they are replaced only where one of them is at fault. */
    private static final Map<String, String> FIELDS = Map.of(
            "plannedStart", "the start",
            "plannedEnd", "the end",
            "minSize", "the smallest size",
            "maxSize", "the largest size");

    private static final Pattern CLAIMED_SINCE = Pattern.compile("(?<=, since )\\S+Z(?=\\. Ask them[^,]*,[^,]*$)");
    private static final Pattern WRONG_TASK = Pattern.compile("is at the task (\\w+), not (\\w+)(?=\\. Report)");

    private Rewording() {}

    static String of(Problem problem) {
        String detail = replace(problem.detail(), PHRASES);
        ProjectWording say = new ProjectWording();
        return switch (problem.code()) {
            case "invalid-option" ->
                StringUtils.capitalize(
                        FIELDS.containsKey(Objects.toString(problem.field(), "")) ? replace(detail, FIELDS) : detail);
            case "already-claimed" ->
                CLAIMED_SINCE
                        .matcher(detail)
                        .replaceFirst(time -> new DisplayFormat().time(Instant.parse(time.group())));
            case "wrong-task" ->
                WRONG_TASK
                        .matcher(detail)
                        .replaceFirst(tasks -> "is at the task %s, not %s"
                                .formatted(say.step(tasks.group(1)), say.step(tasks.group(2))));
            default -> detail;
        };
    }

    private static String replace(String text, Map<String, String> words) {
        return StringUtils.replaceEach(
                text, words.keySet().toArray(String[]::new), words.values().toArray(String[]::new));
    }
}
