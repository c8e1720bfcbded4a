package io.waveplan.database.target;

import static java.util.stream.Collectors.toSet;

import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.TableComparison.DifferingRow;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableSupplier;

/**
 * Compares the contents of a table's two sides. One pass decides. Where they differ, further passes split a few buckets
 * that differ until those are small enough to be listed key by key, so memory doesn't grow with the table.
 */
final class TableComparer {

    private static final int EXAMPLES = 5;

    /** With 4,096 buckets a pass, one is enough to narrow down about 10 million rows. */
    private static final int BITS_A_PASS = 12;

    /** How many sums a listing may hold, where a row's key and bookkeeping count as {@link #ROW_COST} more. */
    private static final long MAX_LISTED_SUMS = 400_000;

    private static final int ROW_COST = 20;

    private final TablePair table;
    private final Set<LossKind> accepted;
    private final List<ColumnPair> columns;
    private final FailableSupplier<List<List<String>>, SQLException> keys;
    private final TableChecksums checksums;

    /** One bucket's rows on both sides. */
    private record BucketPair(long bucket, Checksum source, Checksum target) {

        long rows() {
            return Math.max(source.rows(), target.rows());
        }

        /** Another number of rows changes every column's sum, and so says nothing about them. */
        IntStream differingColumns() {
            return IntStream.range(
                            0, source.rows() == target.rows() ? source.columns().size() : 0)
                    .filter(at ->
                            !source.columns().get(at).equals(target.columns().get(at)));
        }

        DifferingRow asRow() {
            return new DifferingRow((source.rows() > 0 ? source : target).key(), source.rows(), target.rows());
        }
    }

    TableComparer(TablePair table, Set<LossKind> accepted) throws SQLException {
        this.table = table;
        this.accepted = accepted;
        this.columns = table.allColumns();
        // Before the checksums, which may change the schema that a bare name means.
        this.keys = SourceTable.keys(table.source().jdbc(), table.name());
        this.checksums = table.dialect().checksumsOf(table, columns, accepted);
    }

    TableComparison compare() throws SQLException {
        Checksum none = Checksum.ofNoRows(columns.size());
        BucketPair whole = scan(ChecksumScan.WHOLE_TABLE).findAny().orElse(new BucketPair(0, none, none));
        boolean equal = whole.source().matches(whole.target());
        List<Integer> key = equal ? List.of() : key();
        List<BucketPair> rows = key.isEmpty() ? List.of() : differingRows(key, whole);
        List<ColumnPair> differing = Stream.concat(Stream.of(whole), rows.stream())
                .flatMapToInt(BucketPair::differingColumns)
                .distinct()
                .sorted()
                .mapToObj(columns::get)
                .toList();
        return new TableComparison(
                equal,
                whole.source().rows(),
                whole.target().rows(),
                differing,
                differing.stream()
                        .flatMap(column -> ComparableForm.possibleLosses(column, table.dialect()).stream())
                        .filter(kind -> !accepted.contains(kind))
                        .collect(toSet()),
                key.stream().map(at -> columns.get(at).source().name()).toList(),
                rows.stream()
                        .map(BucketPair::asRow)
                        .sorted(Comparator.comparing(
                                        (DifferingRow row) -> row.key().length())
                                .thenComparing(DifferingRow::key))
                        .limit(EXAMPLES)
                        .toList(),
                checksums.partitions());
    }

    /** A table without a key has its whole rows for one. */
    private List<Integer> key() throws SQLException {
        List<String> names =
                columns.stream().map(column -> column.source().name()).toList();
        return keys.get().stream().filter(names::containsAll).findFirst().orElse(names).stream()
                .map(names::indexOf)
                .toList();
    }

    /** A bucket that is still large when the bits run out holds copies of a few keys, which are listed once each. */
    private List<BucketPair> differingRows(List<Integer> key, BucketPair whole) throws SQLException {
        List<BucketPair> suspects = List.of(whole);
        long mask = 0;
        while (!fitListing(suspects) && Long.bitCount(mask) + BITS_A_PASS < Long.SIZE) {
            long finer = (1L << (Long.bitCount(mask) + BITS_A_PASS)) - 1;
            suspects = differing(new ChecksumScan(key, mask, numbersOf(suspects), finer, false))
                    .sorted(Comparator.comparingLong(BucketPair::rows))
                    .limit(EXAMPLES)
                    .toList();
            mask = finer;
        }
        // None is left if somebody has mended the rows meanwhile.
        return suspects.isEmpty()
                ? suspects
                : differing(new ChecksumScan(key, mask, numbersOf(suspects), -1, true))
                        .toList();
    }

    private boolean fitListing(List<BucketPair> buckets) {
        return buckets.stream().mapToLong(BucketPair::rows).sum() <= MAX_LISTED_SUMS / (columns.size() + ROW_COST);
    }

    private static Set<Long> numbersOf(List<BucketPair> buckets) {
        return buckets.stream().map(BucketPair::bucket).collect(toSet());
    }

    private Stream<BucketPair> differing(ChecksumScan scan) throws SQLException {
        return scan(scan).filter(pair -> !pair.source().matches(pair.target()));
    }

    /** Both sides work at once. */
    private Stream<BucketPair> scan(ChecksumScan scan) throws SQLException {
        FutureTask<Map<Long, Checksum>> beside = new FutureTask<>(() -> checksums.ofSource(scan));
        Thread thread = new Thread(beside, "source-checksums");
        thread.setDaemon(true);
        thread.start();
        Map<Long, Checksum> target;
        try {
            target = checksums.ofTarget(scan);
        } catch (SQLException | RuntimeException e) {
            // That ends the other thread, which may have hours to go.
            table.source().abandon();
            throw e;
        }
        Map<Long, Checksum> source = resultOf(beside);
        Set<Long> buckets = new TreeSet<>(source.keySet());
        buckets.addAll(target.keySet());
        Checksum none = Checksum.ofNoRows(scan.detailed() ? columns.size() : 0);
        return buckets.stream()
                .map(bucket ->
                        new BucketPair(bucket, source.getOrDefault(bucket, none), target.getOrDefault(bucket, none)));
    }

    private static <T> T resultOf(FutureTask<T> work) throws SQLException {
        try {
            return work.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            throw ExceptionUtils.asRuntimeException(e.getCause());
        }
    }
}
