package io.waveplan.estate;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What is wrong with an option or another field of a request. Each fault has the sentence of the API and the command
 * line, in which {@code %1$s} is the field, and {@code %2$s} and on are the values of the {@link InvalidOptionException}.
 */
public enum OptionFault {
    SIZE_BELOW_ONE("%1$s is %2$s. Use a size of 1 or more."),
    MIN_SIZE_ABOVE_MAX_SIZE("minSize is %2$s, which is above maxSize %3$s. Lower minSize or raise maxSize."),
    LIMIT_NOT_POSITIVE("%1$s is %2$s. Use a number above 0, or 0 for no limit."),
    UNKNOWN_ORDERING("ordering is '%2$s'. Use category, dependency, level or none."),
    UNKNOWN_ENCODING("%1$s is '%2$s', which is no encoding. Give one such as windows-1252, Shift_JIS or UTF-8."),
    ALREADY_READ("%1$s says how files are read, but this estate has been read already. Send its files again with it."),
    EMPTY_PATTERN("%1$s holds an empty pattern. Give a name or a pattern such as sales.*."),
    NULL_ENTRY("%1$s holds a null. Remove it."),
    USE_CASE_WITHOUT_NAME("In %1$s, a use case has no name. Give a list of entries such as %2$s."),
    USE_CASE_WITHOUT_PATTERNS("The use case '%2$s' has no patterns. Give one, such as sales.*."),
    DUPLICATE_USE_CASE("Two use cases are named '%2$s'. Join them, or rename one."),
    PIN_WITHOUT_OBJECT("In %1$s, a pin has no object. Give a list of entries such as %2$s."),
    PIN_WITHOUT_WAVE("The pin of '%2$s' needs a wave of 1 or more."),
    EDGE_WITHOUT_END("In %1$s, an edge has no '%2$s'. Give a list of entries such as %3$s."),
    TEXT_TOO_LONG("%1$s has %2$s characters, and may have %3$s. Shorten it."),
    NOT_A_DATE("%1$s is '%2$s', which is no date. Write it as 2027-03-31."),
    END_BEFORE_START("plannedEnd %2$s is before plannedStart %3$s. Change one of them."),
    NO_IDS("%1$s names no object. Give ids from the project's objects."),
    SKIP_WITHOUT_REASON("skip needs a reason. Say why the object is left behind."),
    MISSING_CONNECTION("%1$s is missing. Give the name of a connection from GET /connections."),
    NOT_ONE_OF("%1$s is %2$s. Give one of %3$s."),
    ADVANCE_WITHOUT_TASK("advance needs the task that has ended. Give one of %2$s."),
    TASK_WITHOUT_ADVANCE("Only advance takes a task. Leave it out."),
    CYCLE_SPLIT_IN_PROJECT(
            "A project keeps cycles whole, as no part of one could be approved alone. Open it with ignoreEdges."),
    UNKNOWN_CURSOR("%1$s names nothing in this list. Start again from the first page."),
    WAVE_AFTER_LAST("%1$s is %2$s, but the plan's last wave is %3$s."),
    UNKNOWN_TYPE("%1$s is '%2$s', which is no type. The plan has %3$s."),
    TOO_MANY_NAMES("%1$s has %2$s names, and may have %3$s. Leave it out to read every schema."),
    INVALID_NAME("%1$s can't hold '%2$s'. Give names of 1 to %3$s characters, with no control character.");

    private final String sentence;

    OptionFault(String sentence) {
        this.sentence = sentence;
    }

    /** Takes the field under the name that the reader knows it by. */
    public String describe(String field, List<Object> values) {
        return String.format(
                Locale.ROOT,
                sentence,
                Stream.concat(Stream.of(field), values.stream()).toArray());
    }
}
