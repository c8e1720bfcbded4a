package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TablePair;
import io.waveplan.database.target.TargetConflictException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Copies the large objects that a table's columns hold, under their own numbers. Each is committed whole, and one that
 * is there is compared instead. So this can be repeated, and two tables can hold the same one.
 */
record PostgresLargeObjects(TablePair table, Journal journal) {
    private static final int PIECE_BYTES = 1 << 20;
    private static final int OBJECTS_PER_TRANSACTION = 200;

    /**
     * Each column whose type has an oid in it, through any domains, arrays and composite types: its name, and a query for
     * the numbers. A set-returning function's argument is evaluated for each row, so unnest can stand within a path.
     */
    private static final String HOLDERS = """
            with recursive part (relation, name, type, path) as (
                select a.attrelid, a.attname, a.atttypid, quote_ident(a.attname)
                from pg_catalog.pg_attribute a join pg_catalog.pg_class c on c.oid = a.attrelid
                where c.relkind = 'r' and a.attnum > 0 and not a.attisdropped and %s
                union all
                select p.relation, p.name, inside.type, inside.path
                from part p join pg_catalog.pg_type t on t.oid = p.type,
                lateral (select t.typbasetype, p.path where t.typtype = 'd'
                         union all
                         select t.typelem, 'unnest(' || p.path || ')' where t.typtype = 'b' and t.typelem <> 0 and t.typlen = -1
                         union all
                         select atttypid, format('(%%s).%%I', p.path, attname) from pg_catalog.pg_attribute
                         where attrelid = t.typrelid and attnum > 0 and not attisdropped) inside (type, path))
            select name, format('select cast(%%s as oid) from only %%s', path, relation::regclass)
            from part where type = 'oid'::regtype order by 1, 2""";

    private static final String ONE_TABLE = "c.oid = cast(? as regclass)";
    private static final String READABLE_TABLES =
            "c.oid >= 16384 and c.relpersistence <> 't' and has_table_privilege(c.oid, 'SELECT') and not row_security_active(c.oid)";
    private static final String PRESENT =
            "select oid from pg_catalog.pg_largeobject_metadata where oid = any (cast(? as oid[]))";

    /** Each object's number and a digest of its pieces, of which the server holds one at a time. */
    private static final String DIGESTS = """
            with recursive piece (id, start, digest, more) as (
                select id, cast(0 as bigint), cast('' as bytea), true from unnest(cast(? as oid[])) id
                union all
                select id, start + %1$d, sha256(digest || bytes), length(bytes) = %1$d
                from piece, lo_get(id, start, case when more then %1$d else 0 end) bytes where more)
            select id, encode(digest, 'hex') from piece where not more""".formatted(PIECE_BYTES);

    private static final String PIECE = """
            select lo_get(id, start, %d),
                   (select format('COMMENT ON LARGE OBJECT %%s IS %%L', id, description) from pg_catalog.pg_description
                    where objoid = id and classoid = 'pg_largeobject'::regclass)
            from (select cast(? as oid), cast(? as bigint)) wanted (id, start)""".formatted(PIECE_BYTES);

    /** Says how many large objects no column holds, and so no table's copy brings; empty if there are none. */
    static Optional<String> describeUnheld(DatabaseConnection database) throws SQLException {
        if (!hasAny(database)) {
            return Optional.empty();
        }
        String held = database.queryRows(HOLDERS.formatted(READABLE_TABLES)).stream()
                .map(holder -> " except " + holder.get(1))
                .collect(Collectors.joining());
        try (Statement query = database.cancellable(database.jdbc().createStatement());
                ResultSet unheld = query.executeQuery(
                        "select count(*), min(oid) from (select oid from pg_catalog.pg_largeobject_metadata%s) unheld"
                                .formatted(held))) {
            unheld.next();
            return unheld.getLong(1) == 0
                    ? Optional.empty()
                    : Optional.of(String.format(
                            Locale.ROOT,
                            "%,d that no column holds, such as %s",
                            unheld.getLong(1),
                            unheld.getString(2)));
        }
    }

    /** Takes connections that don't commit by themselves. */
    void copyAndCompare() throws SQLException {
        DatabaseConnection source = table.source();
        if (!hasAny(source)) {
            return;
        }
        for (List<String> holder : source.queryRows(HOLDERS.formatted(ONE_TABLE), table.from())) {
            long held = 0;
            try (Statement query = source.cancellable(source.jdbc().createStatement())) {
                query.setFetchSize(OBJECTS_PER_TRANSACTION);
                ResultSet numbers =
                        query.executeQuery("select oid from pg_catalog.pg_largeobject_metadata where oid in (%s)"
                                .formatted(holder.get(1)));
                for (List<String> batch = nextBatch(numbers); !batch.isEmpty(); batch = nextBatch(numbers)) {
                    copyAndCompare(batch, holder.get(0));
                    held += batch.size();
                }
            }
            if (held > 0) {
                journal.log(String.format(
                        Locale.ROOT, "The target has the %,d large objects of the column %s.", held, holder.get(0)));
            }
        }
    }

    private void copyAndCompare(List<String> numbers, String column) throws SQLException {
        DatabaseConnection target = table.target();
        // Another table's copy may be about to create the same ones.
        target.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        target.queryRows("select pg_advisory_xact_lock(hashtextextended('waveplan/large objects', 0))");
        List<String> present = target.queryColumn(PRESENT, arrayOf(numbers));
        Set<List<String>> digests = new HashSet<>(target.queryRows(DIGESTS, arrayOf(present)));
        for (List<String> digest : table.source().queryRows(DIGESTS, arrayOf(present))) {
            if (!digests.contains(digest)) {
                throw new TargetConflictException(
                        ("The column %s holds the large object %s, which has other contents on the target and is left as it is."
                                        + " Remove it there with lo_unlink, and retry.")
                                .formatted(column, digest.get(0)));
            }
        }
        for (String number : numbers) {
            if (!present.contains(number)) {
                copy(Long.parseLong(number));
            }
        }
        target.jdbc().commit();
    }

    private void copy(long number) throws SQLException {
        DatabaseConnection source = table.source();
        try (PreparedStatement read = source.cancellable(source.jdbc().prepareStatement(PIECE))) {
            read.setLong(1, number);
            for (long start = 0; ; start += PIECE_BYTES) {
                read.setLong(2, start);
                try (ResultSet piece = read.executeQuery()) {
                    piece.next();
                    byte[] bytes = piece.getBytes(1);
                    write(number, start, bytes);
                    if (bytes.length < PIECE_BYTES) {
                        String comment = piece.getString(2);
                        if (comment != null) {
                            table.target().execute(comment);
                        }
                        return;
                    }
                }
            }
        }
    }

    private void write(long number, long start, byte[] bytes) throws SQLException {
        DatabaseConnection target = table.target();
        String call =
                start == 0 ? "lo_from_bytea(cast(? as oid), ?)" : "lo_put(cast(? as oid), %d, ?)".formatted(start);
        try (PreparedStatement write = target.cancellable(target.jdbc().prepareStatement("select " + call))) {
            write.setLong(1, number);
            write.setBytes(2, bytes);
            write.execute();
        }
    }

    private static boolean hasAny(DatabaseConnection database) throws SQLException {
        return database.hasRows("select 1 from pg_catalog.pg_largeobject_metadata limit 1");
    }

    private static List<String> nextBatch(ResultSet numbers) throws SQLException {
        List<String> batch = new ArrayList<>();
        while (batch.size() < OBJECTS_PER_TRANSACTION && numbers.next()) {
            batch.add(numbers.getString(1));
        }
        return batch;
    }

    private static String arrayOf(List<String> numbers) {
        return "{" + String.join(",", numbers) + "}";
    }
}
