package io.waveplan.database.postgresql;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.SourceDialect;
import java.sql.Connection;
import java.sql.SQLException;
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
        source.execute(
                "SET row_security = off; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0");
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
