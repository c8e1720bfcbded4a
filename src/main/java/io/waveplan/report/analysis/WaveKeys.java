package io.waveplan.report.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** The keys by which waves are known across plans. */
public final class WaveKeys {
    private WaveKeys() {}

    /**
     * A wave that continues an earlier one has its key. A new one has that of its central object, so that two fresh
     * plans of like estates share most keys, but never one that the earlier plan has used.
     */
    static List<String> of(Plan plan, IntUnaryOperator centreOfWave, List<Baseline.BaselineWave> earlier) {
        Set<String> taken =
                earlier.stream().map(Baseline.BaselineWave::key).collect(Collectors.toCollection(HashSet::new));
        List<String> keys = new ArrayList<>();
        for (Plan.PlannedWave wave : plan.waves()) {
            String key = wave.key();
            if (key.isEmpty()) {
                key = plan.graph().unit(centreOfWave.applyAsInt(keys.size())).id();
                do {
                    key = digest(key);
                } while (!taken.add(key));
            }
            keys.add(key);
        }
        return keys;
    }

    public static String digest(String text) {
        return HexFormat.of()
                .toHexDigits(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getMostSignificantBits());
    }
}
