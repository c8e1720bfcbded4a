package io.waveplan.estate;

import org.jspecify.annotations.Nullable;

/** How big a unit is, as far as the input says. */
public record Volume(
        @Nullable Long rows, @Nullable Long bytes, @Nullable Double effortHours) {
    public static final Volume UNKNOWN = new Volume(null, null, null);
}
