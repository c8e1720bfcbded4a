package io.waveplan.database.postgresql;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.SourceDialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** PostgreSQL as a source of rows. */
final class PostgresSourceDialect extends SourceDialect {
    /** The driver reads a negative scale as an unsigned number of 11 bits. */
    private static final int SCALES = 2048;

    /** In UTF-8, PostgreSQL leaves the other letters as they are. */
    static String lowerAscii(String word) {
        return StringUtils.replaceChars(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz");
    }

    @Override
    public String defaultSchema() {
        return PostgresType.DEFAULT_SCHEMA;
    }

    @Override
    public boolean hasHiddenColumns() {
        return false;
    }

    @Override
    public boolean storesOffsets() {
        return false;
    }

    /** With row security off, a policy that would hide rows is an error. */
    @Override
    public void prepareForCopy(DatabaseConnection source) throws SQLException {
        // A relative that grew out of an old version lacks some of these settings.
        source.execute("""
                SELECT pg_catalog.set_config(name, '0', false) FROM pg_catalog.pg_settings
                WHERE name IN ('row_security', 'statement_timeout', 'idle_in_transaction_session_timeout')""");
    }

    /** A key to a partitioned table has one for each partition. Before version 11 there is no such column, hence the JSON. */
    @Override
    public Set<String> derivedForeignKeys(Connection connection, String schema, String table) throws SQLException {
        Set<String> names = new HashSet<>();
        try (PreparedStatement query = connection.prepareStatement("""
                select part.conname from pg_catalog.pg_constraint part
                join pg_catalog.pg_class c on c.oid = part.conrelid join pg_catalog.pg_namespace n on n.oid = c.relnamespace
                join pg_catalog.pg_constraint whole on whole.conrelid = c.oid and whole.oid::text = to_jsonb(part) ->> 'conparentid'
                where n.nspname = ? and c.relname = ?""")) {
            query.setString(1, schema);
            query.setString(2, table);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    names.add(rows.getString(1));
                }
            }
        }
        return names;
    }

    @Override
    protected ColumnType typeByName(String name, int jdbcType, int size, int scale) {
        return switch (name) {
            case "bit" -> ColumnType.of(TypeFamily.AS_TEXT);
            // It is written, and scaled, by the server's locale.
            case "money" -> ColumnType.of(TypeFamily.UNKNOWN);
            default -> super.typeByName(name, jdbcType, size, scale);
        };
    }

    @Override
    protected ColumnType decimal(int precision, int scale) {
        return super.decimal(precision, scale >= SCALES / 2 ? scale - SCALES : scale);
    }

    @Override
    protected String fold(String word) {
        return lowerAscii(word);
    }

    /** The driver does both only within a transaction. */
    @Override
    protected void enforceReadOnly(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
    }
}
