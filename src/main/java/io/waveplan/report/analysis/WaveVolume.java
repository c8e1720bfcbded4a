package io.waveplan.report.analysis;

import io.waveplan.estate.Volume;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds up the sizes of objects. A sum is unknown if no object has it. */
public final class WaveVolume {
    private WaveVolume() {}

    public static Volume of(ObjectGraph graph, IntList objects) {
        Volume sum = Volume.UNKNOWN;
        for (int at = 0; at < objects.size(); at++) {
            Volume volume = graph.unit(objects.getInt(at)).volume();
            if (!volume.equals(Volume.UNKNOWN)) {
                sum = new Volume(
                        add(sum.rows(), volume.rows(), WaveVolume::saturatedSum),
                        add(sum.bytes(), volume.bytes(), WaveVolume::saturatedSum),
                        add(sum.effortHours(), volume.effortHours(), (one, other) -> rounded(one + other)));
            }
        }
        return sum;
    }

    /** The limit that a volume exceeds; empty if it is within both. */
    public static Optional<Message> excess(Volume volume, PlanOptions limits) {
        return above(volume.bytes(), limits.maxBytes(), MessageCode.TOO_MANY_BYTES)
                .or(() -> above(volume.effortHours(), limits.maxEffortHours(), MessageCode.TOO_MUCH_EFFORT));
    }

    private static Optional<Message> above(@Nullable Number amount, @Nullable Number limit, MessageCode code) {
        return amount != null && limit != null && amount.doubleValue() > limit.doubleValue()
                ? Optional.of(code.with(amount, limit))
                : Optional.empty();
    }

    /** Without the noise that adding binary fractions leaves. */
    public static double rounded(double hours) {
        return Math.rint(hours * 1e6) / 1e6;
    }

    private static long saturatedSum(long one, long other) {
        return one + other < 0 ? Long.MAX_VALUE : one + other;
    }

    private static <T> @Nullable T add(@Nullable T one, @Nullable T other, BinaryOperator<T> sum) {
        return one == null ? other : other == null ? one : sum.apply(one, other);
    }
}
