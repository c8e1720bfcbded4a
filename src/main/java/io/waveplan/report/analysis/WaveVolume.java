package io.waveplan.report.analysis;

import io.waveplan.estate.Volume;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds up the sizes of objects. A figure is unknown if no object has it. */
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

    /** Such as "120 bytes, and maxBytes is 100"; empty if the volume is within both limits. */
    public static Optional<String> excess(Volume volume, PlanOptions limits) {
        return above(volume.bytes(), "bytes", limits.maxBytes(), "maxBytes")
                .or(() -> above(volume.effortHours(), "hours of effort", limits.maxEffortHours(), "maxEffortHours"));
    }

    private static Optional<String> above(@Nullable Number figure, String unit, @Nullable Number limit, String option) {
        return figure != null && limit != null && figure.doubleValue() > limit.doubleValue()
                ? Optional.of("%s %s, and %s is %s".formatted(figure, unit, option, limit))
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
