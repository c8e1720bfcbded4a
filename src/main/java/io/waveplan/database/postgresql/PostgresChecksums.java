package io.waveplan.database.postgresql;

import static java.util.stream.Collectors.joining;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.target.Checksum;
import io.waveplan.database.target.ChecksumScan;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TableChecksums;
import io.waveplan.database.target.TablePair;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Checksums between two PostgreSQL databases, which each server computes for itself, so no row leaves it. A value is
 * hashed as its text. The types' own hash functions won't do: that of a numeric ignores the sign, and those of a bigint
 * and a timestamp fold it to 32 bits first.
 */
final class PostgresChecksums implements TableChecksums {

    /** All that changes a value's text, for this transaction. JIT would take minutes over a wide table. */
    private static final String SETTINGS = """
            select pg_catalog.set_config(name, wanted, true) from pg_catalog.pg_settings join (values
              ('search_path', 'pg_catalog'), ('TimeZone', 'UTC'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '3'),
              ('lc_monetary', 'C'), ('bytea_output', 'hex'), ('quote_all_identifiers', 'off'), ('row_security', 'off'),
              ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0'), ('transaction_timeout', '0'),
              ('jit', 'off')) fixed (name, wanted) using (name)""";

    private static final String RELATION = """
            select pg_catalog.format('%I.%I', n.nspname, c.relname), c.relkind
            from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
            where c.oid = cast(? as pg_catalog.regclass)""";

    private static final String PARTITIONS = """
            select n.nspname, c.relname from pg_inherits join pg_class c on c.oid = inhrelid
            join pg_namespace n on n.oid = c.relnamespace where inhparent = cast(? as regclass) order by 1, 2""";

    /** The fast hashes read the bytes as they are stored, so they agree only under one encoding and byte order. */
    private static final String HASH_PROBE = """
            select concat_ws(' ', getdatabaseencoding(), hashtextextended('byte order' collate "C", 1), hashint4extended(1, -2))""";

    private static final int FIRST_WITH_FAST_HASHES = 11;
    private static final int FIRST_WITH_IS_JSON = 16;

    private final TablePair table;
    private final List<ColumnPair> columns;
    private final Set<LossKind> accepted;
    private final String sourceRows;
    private final String targetRows;
    private final List<String> partitions = new ArrayList<>();
    private final int sourceVersion;
    private final boolean fast;

    PostgresChecksums(TablePair table, List<ColumnPair> columns, Set<LossKind> accepted) throws SQLException {
        this.table = table;
        this.columns = columns;
        this.accepted = accepted;
        List<String> from = begin(table.source(), table.from());
        List<String> to = begin(table.target(), table.to());
        // A partition or an inheriting table is a table of its own, unless only one side is partitioned.
        boolean whole = from.get(1).equals("p") != to.get(1).equals("p");
        this.sourceRows = (whole && from.get(1).equals("p") ? "" : "only ") + from.get(0);
        this.targetRows = (whole && to.get(1).equals("p") ? "" : "only ") + to.get(0);
        if (!whole && from.get(1).equals("p")) {
            table.source().queryRows(PARTITIONS, from.get(0)).stream()
                    .map(parts -> parts.stream()
                            .map(PostgresSourceDialect::doubleQuoted)
                            .collect(joining(".")))
                    .forEach(partitions::add);
        }
        this.sourceVersion = versionOf(table.source());
        this.fast = Math.min(sourceVersion, versionOf(table.target())) >= FIRST_WITH_FAST_HASHES
                && table.source().queryValue(HASH_PROBE).equals(table.target().queryValue(HASH_PROBE));
    }

    @Override
    public List<String> partitions() {
        return partitions;
    }

    @Override
    public Map<Long, Checksum> ofSource(ChecksumScan scan) throws SQLException {
        return run(table.source(), query(sourceRows, true, scan), scan);
    }

    @Override
    public Map<Long, Checksum> ofTarget(ChecksumScan scan) throws SQLException {
        return run(table.target(), query(targetRows, false, scan), scan);
    }

    /** Returns the table's full name, which needs no search path, and its kind. */
    private static List<String> begin(DatabaseConnection side, String table) throws SQLException {
        side.jdbc().setAutoCommit(false);
        List<String> relation = side.queryRows(RELATION, table).get(0);
        side.queryRows(SETTINGS);
        return relation;
    }

    private static int versionOf(DatabaseConnection side) throws SQLException {
        return side.jdbc().getMetaData().getDatabaseMajorVersion();
    }

    private Map<Long, Checksum> run(DatabaseConnection side, String query, ChecksumScan scan) throws SQLException {
        Map<Long, Checksum> buckets = new HashMap<>();
        try (Statement statement = side.cancellable(side.jdbc().createStatement());
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                List<Long> sums = new ArrayList<>();
                for (int at = 0; scan.detailed() && at < columns.size(); at++) {
                    sums.add(wrapped(rows.getString(5 + at)));
                }
                buckets.put(
                        rows.getLong(1),
                        new Checksum(rows.getLong(2), wrapped(rows.getString(3)), sums, rows.getString(4)));
            }
        }
        return buckets;
    }

    private static long wrapped(String sum) {
        return new BigInteger(sum).longValue();
    }

    /** Without the OFFSET, each hash would be computed again wherever it is used. */
    private String query(String rows, boolean onSource, ChecksumScan scan) {
        List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
        List<String> hashes = new ArrayList<>();
        // Null gets a number of its own, and each column a seed of its own.
        all.forEach(at -> hashes.add("coalesce(%s, %s) h%2$s".formatted(hashOf(columns.get(at), at, onSource), at)));
        String key = combined(scan.key());
        String shown = "''";
        if (scan.listsKeys()) {
            hashes.add("left(array_to_string(array[%s], ', ', 'null'), %s) shown"
                    .formatted(
                            scan.key().stream()
                                    .map(at -> output(nameOf(columns.get(at), onSource)))
                                    .collect(joining(", ")),
                            ChecksumScan.KEY_LENGTH));
            shown = "min(shown)";
        }
        String select = "select %s, count(*), sum(%s), %s%s from (select %s from %s offset 0) hashed"
                .formatted(
                        scan.bucketMask() == 0 ? "0" : key + " & " + scan.bucketMask(),
                        combined(all),
                        shown,
                        scan.detailed()
                                ? all.stream().map(", sum(h%s)"::formatted).collect(joining())
                                : "",
                        String.join(", ", hashes),
                        rows);
        if (scan.filterMask() != 0) {
            select += " where %s & %s in (%s)"
                    .formatted(
                            key,
                            scan.filterMask(),
                            scan.wanted().stream().map(String::valueOf).collect(joining(", ")));
        }
        return select + (scan.bucketMask() == 0 ? " having count(*) > 0" : " group by 1");
    }

    /** One hash of several columns' hashes. */
    private String combined(List<Integer> positions) {
        return hashOfBigint(positions.isEmpty() ? "0::int8" : xor(positions), -1);
    }

    /** In halves, as a chain of 1,600 would be too deep for the server's stack. */
    private static String xor(List<Integer> positions) {
        int half = positions.size() / 2;
        return half == 0
                ? "h" + positions.get(0)
                : "(%s # %s)"
                        .formatted(xor(positions.subList(0, half)), xor(positions.subList(half, positions.size())));
    }

    private String hashOf(ColumnPair column, int seed, boolean onSource) {
        TypeFamily from = column.source().type().family();
        TypeFamily to = column.target().type().family();
        String name = nameOf(column, onSource);
        if (from.isInteger() && to.isInteger()) {
            return hashOfBigint(name + "::int8", seed);
        }
        if (from == TypeFamily.BOOLEAN && to == TypeFamily.BOOLEAN) {
            return hashOfBigint(name + "::int4::int8", seed);
        }
        return hashOfText(comparable(column, onSource), seed);
    }

    /** The value goes in as the seed, of which all 64 bits count. */
    private String hashOfBigint(String value, int seed) {
        return fast ? "hashint4extended(%s, %s)".formatted(seed, value) : hashOfText(value + "::text", seed);
    }

    private String hashOfText(String text, int seed) {
        return (fast
                        ? "hashtextextended((%s) collate \"C\", %s)"
                        : "('x' || left(md5(convert_to('%2$s:' || (%1$s), 'UTF8')), 16))::bit(64)::int8")
                .formatted(text, seed);
    }

    /** A text that is equal on both sides where only the representation differs. DDL by hand may give them two types. */
    private String comparable(ColumnPair column, boolean onSource) {
        ColumnType from = column.source().type();
        ColumnType to = column.target().type();
        String name = nameOf(column, onSource);
        if (isNumeric(from) && isNumeric(to)) {
            return number(name, from, to, onSource);
        }
        if (from.family().isTemporal() && to.family().isTemporal()) {
            return time(name, from, to, onSource);
        }
        ResultColumn own = onSource ? column.source() : column.target();
        if (column.source().typeName().equals("bpchar")) {
            return "rtrim(%s::text, ' ')".formatted(name);
        }
        if (onSource
                && column.target().typeName().equals("jsonb")
                && !own.typeName().equals("jsonb")) {
            // Of a key that a document has twice, jsonb keeps one.
            return sourceVersion < FIRST_WITH_IS_JSON
                    ? name + "::text::jsonb::text"
                    : "case when %1$s::text is json with unique keys then %1$s::text::jsonb::text else %1$s::text end"
                            .formatted(name);
        }
        if (onSource && to.family() == TypeFamily.UUID && from.family() != TypeFamily.UUID) {
            return "lower(%s::text collate \"C\")".formatted(name);
        }
        return Set.of("text", "varchar", "bpchar").contains(own.typeName()) ? name + "::text" : output(name);
    }

    private String number(String name, ColumnType from, ColumnType to, boolean onSource) {
        boolean floating = from.family() == TypeFamily.REAL || from.family() == TypeFamily.DOUBLE;
        if (floating && from.family() == to.family()) {
            // Before version 12 a float's text has other digits. A NaN has many forms in bytes.
            return "case when %1$s = 'NaN' then 'NaN' else float8send(%1$s::float8)::text end".formatted(name);
        }
        if (from.equals(to) && from.size() > 0) {
            return name + "::text";
        }
        boolean truth = (onSource ? from : to).family() == TypeFamily.BOOLEAN;
        String number = name + (truth ? "::int4::numeric" : "::text::numeric");
        if (onSource && accepted.contains(LossKind.DECIMAL_PLACES)) {
            number = switch (to.family()) {
                case REAL -> number + "::float4::text::numeric";
                case DOUBLE -> number + "::float8::text::numeric";
                default ->
                    to.family().isInteger() || to.size() > 0 ? "round(%s, %s)".formatted(number, to.scale()) : number;
            };
        }
        // The sum always has a point, so only zeros after it are trimmed.
        return "rtrim(rtrim((%s + 0.0)::text, '0'), '.')".formatted(number);
    }

    /** A time without a zone counts as one in UTC. */
    private String time(String name, ColumnType from, ColumnType to, boolean onSource) {
        boolean clock = from.family() == TypeFamily.TIME || to.family() == TypeFamily.TIME;
        if (clock && from.family() != to.family()) {
            return name + "::text";
        }
        String type = clock ? "::time" : "::timestamp";
        if (to.family() != TypeFamily.DATE
                && to.scale() < from.scale()
                && accepted.contains(LossKind.FRACTIONAL_SECONDS)) {
            return name + type + (onSource ? "(" + to.scale() + ")" : "") + "::text";
        }
        return name + (from.family() == to.family() ? "" : type) + "::text";
    }

    /** The text that COPY gives, where a cast may give another. IS NULL would also hold for a row of nulls. */
    private static String output(String name) {
        return "case when num_nulls(%1$s) = 0 then concat(%1$s) collate \"C\" end".formatted(name);
    }

    private static boolean isNumeric(ColumnType type) {
        return type.family().isNumber() || type.family() == TypeFamily.BOOLEAN;
    }

    private static String nameOf(ColumnPair column, boolean onSource) {
        return onSource ? column.from() : column.to();
    }
}
