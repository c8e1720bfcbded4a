package io.waveplan.planning.options;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import org.jspecify.annotations.Nullable;

/** The limits above which a table is too large to copy directly, and goes through a pipeline. */
public record LargeTables(long bytes, long rows) {
    public static final LargeTables DEFAULT = new LargeTables(10_000_000_000L, 10_000_000L);

    /** Fills in the limits that aren't given. */
    public static LargeTables of(@Nullable Long bytes, @Nullable Long rows) {
        return new LargeTables(requireNonNullElse(bytes, DEFAULT.bytes), requireNonNullElse(rows, DEFAULT.rows));
    }

    public boolean isLarge(Unit unit) {
        Volume volume = unit.volume();
        boolean above = requireNonNullElse(volume.bytes(), 0L) > bytes || requireNonNullElse(volume.rows(), 0L) > rows;
        return above && unit.type().isTable();
    }
}
