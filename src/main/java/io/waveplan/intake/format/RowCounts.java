package io.waveplan.intake.format;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the rows of an input, or the CREATE statements of its scripts. Rows are counted once where they are read, and again where they are used or
 * reported, so the two counts agree only if none was lost between.
 */
public final class RowCounts {
    private final Map<SkipReason, SkippedRows> skipped = new EnumMap<>(SkipReason.class);
    private long read;
    private long used;

    /** The rows that were left for one reason, and where the first of them is. */
    public record SkippedRows(SkipReason reason, long count, String file, long line) {
        private SkippedRows plus(SkippedRows later) {
            return new SkippedRows(reason, count + later.count, file, line);
        }
    }

    /** The counts when all is read. */
    public record RowTotals(long read, long used, List<SkippedRows> reported) {
        public static final RowTotals NONE = new RowTotals(0, 0, List.of());

        public long reportedCount() {
            return reported.stream().mapToLong(SkippedRows::count).sum();
        }

        public List<String> warnings() {
            return reported.stream()
                    .filter(rows -> !rows.reason.warning().isEmpty())
                    .map(rows -> "%d %s(s) %s. The first is in %s, line %d."
                            .formatted(rows.count, rows.reason.noun(), rows.reason.warning(), rows.file, rows.line))
                    .toList();
        }
    }

    public void countRead() {
        read++;
    }

    public void countUsed() {
        used++;
    }

    public void countSkipped(SkipReason reason, String file, long line) {
        skipped.merge(reason, new SkippedRows(reason, 1, file, line), SkippedRows::plus);
    }

    public void add(RowTotals other) {
        read += other.read;
        used += other.used;
        other.reported.forEach(rows -> skipped.merge(rows.reason, rows, SkippedRows::plus));
    }

    /** Counts all rows of a file as read, and as skipped for one reason. */
    public void skipAll(RowTotals ofFile, SkipReason reason, String file) {
        if (ofFile.read > 0) {
            add(new RowTotals(ofFile.read, 0, List.of(new SkippedRows(reason, ofFile.read, file, 1))));
        }
    }

    public RowTotals totals() {
        return new RowTotals(read, used, List.copyOf(skipped.values()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowCounts counts && totals().equals(counts.totals());
    }

    @Override
    public int hashCode() {
        return totals().hashCode();
    }
}
