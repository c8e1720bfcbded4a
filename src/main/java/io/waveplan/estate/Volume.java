package io.waveplan.estate;

import org.jspecify.annotations.Nullable;

/** How big a unit is, as far as the input says. */
public record Volume(
        @Nullable Long rows, @Nullable Long bytes, @Nullable Double effortHours) {
    public static final Volume UNKNOWN = new Volume(null, null, null);

    /** These figures, and the other's where these are unknown. */
    public Volume or(Volume other) {
        return new Volume(
                rows != null ? rows : other.rows,
                bytes != null ? bytes : other.bytes,
                effortHours != null ? effortHours : other.effortHours);
    }

    /** Whether both know a figure, and differ in it. */
    public boolean contradicts(Volume other) {
        return !or(other).equals(other.or(this));
    }
}
