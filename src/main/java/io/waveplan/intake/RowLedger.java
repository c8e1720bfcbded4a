package io.waveplan.intake;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Accounts for the rows of an input. Rows are counted once where they are read, and again where they are used or
 * reported, so the two counts agree only if none was lost between.
 */
public final class RowLedger {
    private final Map<Skip, Reported> reported = new EnumMap<>(Skip.class);
    private long read;
    private long used;

    /** The rows that were left for one reason, and where the first of them is. */
    public record Reported(Skip reason, long count, String file, long line) {
        private Reported plus(Reported later) {
            return new Reported(reason, count + later.count, file, line);
        }
    }

    /** The ledger when it is closed. */
    public record Totals(long read, long used, List<Reported> reported) {
        public static final Totals NONE = new Totals(0, 0, List.of());

        public long reportedCount() {
            return reported.stream().mapToLong(Reported::count).sum();
        }

        List<String> warnings() {
            return reported.stream()
                    .filter(rows -> !rows.reason.warning().isEmpty())
                    .map(rows -> "%d row(s) %s. The first is in %s, line %d."
                            .formatted(rows.count, rows.reason.warning(), rows.file, rows.line))
                    .toList();
        }
    }

    public void read() {
        read++;
    }

    public void use() {
        used++;
    }

    public void report(Skip reason, String file, long line) {
        reported.merge(reason, new Reported(reason, 1, file, line), Reported::plus);
    }

    public void add(Totals other) {
        read += other.read;
        used += other.used;
        other.reported.forEach(rows -> reported.merge(rows.reason, rows, Reported::plus));
    }

    public Totals totals() {
        return new Totals(read, used, List.copyOf(reported.values()));
    }
}
