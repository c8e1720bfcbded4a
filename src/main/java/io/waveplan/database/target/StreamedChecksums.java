package io.waveplan.database.target;

import static java.util.stream.Collectors.joining;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.source.SourceRows;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Checksums between two vendors, which share no hash function: the rows of both sides stream through the service. */
final class StreamedChecksums implements TableChecksums {

    private final TablePair table;
    private final List<ColumnPair> columns;
    private final List<ComparableForm> forms;

    StreamedChecksums(TablePair table, List<ColumnPair> columns, Set<LossKind> accepted) {
        this.table = table;
        this.columns = columns;
        this.forms = columns.stream()
                .map(column -> new ComparableForm(column, table.dialect(), accepted))
                .toList();
    }

    @Override
    public Map<Long, Checksum> ofSource(ChecksumScan scan) throws SQLException {
        List<String> values = columns.stream().map(ColumnPair::from).toList();
        return scan(table.source(), values, table.from(), scan, ComparableForm::ofSource);
    }

    @Override
    public Map<Long, Checksum> ofTarget(ChecksumScan scan) throws SQLException {
        List<String> values = columns.stream()
                .map(column -> table.dialect().readBack(column.to(), column.target()))
                .toList();
        return scan(table.target(), values, table.to(), scan, ComparableForm::ofTarget);
    }

    /** What a source's row adds to {@link Checksum#sum}. Receipts hold such sums, so a change outdates them. */
    long hashOfSourceRow(List<@Nullable Object> row) {
        return mix(Arrays.stream(hashesOf(row, ComparableForm::ofSource)).sum());
    }

    private Map<Long, Checksum> scan(
            DatabaseConnection side,
            List<String> values,
            String name,
            ChecksumScan scan,
            BiFunction<ComparableForm, Object, String> form)
            throws SQLException {
        Map<Long, Bucket> buckets = new HashMap<>();
        String select = "SELECT %s FROM %s".formatted(values.isEmpty() ? "1" : String.join(", ", values), name);
        try (SourceRows rows = SourceRows.forComparing(side, select)) {
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                long[] hashes = hashesOf(row, form);
                long key = scan.key().isEmpty()
                        ? 0
                        : mix(scan.key().stream().mapToLong(at -> hashes[at]).sum());
                if (scan.wanted().contains(key & scan.filterMask())) {
                    String text = scan.listsKeys() ? keyOf(row, scan.key()) : "";
                    buckets.computeIfAbsent(
                                    key & scan.bucketMask(),
                                    first -> new Bucket(scan.detailed() ? hashes.length : 0, text))
                            .add(hashes);
                }
            }
        }
        Map<Long, Checksum> sums = new HashMap<>();
        buckets.forEach((number, bucket) -> sums.put(number, bucket.checksum()));
        return sums;
    }

    /** Each column has a seed of its own, so that two can't swap their values unseen. */
    private long[] hashesOf(List<@Nullable Object> row, BiFunction<ComparableForm, Object, String> form) {
        long[] hashes = new long[forms.size()];
        for (int at = 0; at < hashes.length; at++) {
            Object value = row.get(at);
            long hash = mix(at + 1);
            if (value != null) {
                String text = form.apply(forms.get(at), value);
                hash = mix(hash + text.length());
                for (int place = 0; place < text.length(); place++) {
                    hash = mix(hash + text.charAt(place));
                }
            }
            hashes[at] = hash;
        }
        return hashes;
    }

    /** SplitMix64's finalizer. It is one-to-one, so two texts that differ in one character never collide. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }

    private static String keyOf(List<@Nullable Object> row, List<Integer> key) {
        String text = key.stream()
                .map(at -> {
                    Object value = row.get(at);
                    return value == null ? "null" : RowValues.text(value);
                })
                .collect(joining(", "));
        return StringUtils.left(text, ChecksumScan.KEY_LENGTH);
    }

    private static final class Bucket {
        private final long[] columns;
        private final String key;
        private long rows;
        private long sum;

        Bucket(int columns, String key) {
            this.columns = new long[columns];
            this.key = key;
        }

        void add(long[] hashes) {
            rows++;
            sum += mix(Arrays.stream(hashes).sum());
            for (int at = 0; at < columns.length; at++) {
                columns[at] += hashes[at];
            }
        }

        Checksum checksum() {
            return new Checksum(rows, sum, Arrays.stream(columns).boxed().toList(), key);
        }
    }
}
