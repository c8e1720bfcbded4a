package io.waveplan.projects.model.messages;

import static java.util.Objects.requireNonNull;

import io.waveplan.intake.format.ShortList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** A change that the project's state doesn't allow. The message says what stands in its way, and the next step. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The causes that a program can tell apart. Their words are part of the API. */
    public enum RefusalCode {
        OBJECT_NOT_FOUND,
        WAVE_NOT_FOUND,
        FORBIDDEN,
        NO_CATALOG,
        CONFIRM_REQUIRED,
        PROJECT_STARTED,
        WAVE_LOCKED,
        WAVE_FROZEN,
        WAVE_EMPTY,
        WAVE_NEEDED,
        WAVE_NOT_APPROVED,
        WAVE_NOT_STARTED,
        ORDER_BROKEN,
        NEEDS_NOT_APPROVED,
        NEEDS_NOT_DONE,
        ALREADY_CLAIMED,
        WRONG_TASK,
        BLOCKED,
        UNCONVERTED,
        OBJECT_FINISHED,
        OBJECT_EXCLUDED,
        OBJECT_SKIPPED,
        OBJECT_HELD_UP,
        NOT_FAILED,
        NOT_SKIPPED,
        NOTHING_TO_WAIVE;

        public String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final RefusalCode code;
    private final transient List<String> objects;
    private final transient List<Integer> waves;

    public RefusedException(RefusalCode code, String message, List<String> objects, List<Integer> waves) {
        super(message);
        this.code = code;
        this.objects = objects;
        this.waves = waves;
    }

    public static RefusedException of(RefusalCode code, String message) {
        return new RefusedException(code, message, List.of(), List.of());
    }

    public static RefusedException byWaves(RefusalCode code, List<Integer> waves, String message) {
        return new RefusedException(code, message, List.of(), waves);
    }

    public static String quote(String given) {
        return "'" + StringUtils.abbreviate(given, 120) + "'";
    }

    /** {@code wave 3}, or {@code waves 3, 4}. */
    public static String name(List<Integer> waves) {
        return (waves.size() == 1 ? "wave " : "waves ")
                + ShortList.of(waves.stream().map(String::valueOf).toList(), 10);
    }

    public RefusalCode code() {
        return code;
    }

    /** The ids of the objects that stand in the way. */
    public List<String> objects() {
        return objects;
    }

    /** The numbers of the waves that stand in the way. */
    public List<Integer> waves() {
        return waves;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
