package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;

/** Deploys in one transaction that takes effect once, on a target where a rollback undoes DDL. */
public interface TransactionalDdl {
    /** Starts the transaction, once any earlier attempt has ended, and returns whether that one committed. */
    boolean begin(DatabaseConnection target, Journal journal) throws SQLException;

    /** Runs a CREATE. */
    void create(DatabaseConnection target, Journal journal, String sql, CreatedObject object) throws SQLException;

    /** Runs any other statement. */
    void execute(DatabaseConnection target, String sql) throws SQLException;

    /** Whether a CREATE failed because its object is there already. */
    boolean isDuplicateObject(SQLException e);

    /** Commits, after writing a receipt that names the transaction, and the rows that it has loaded or the SQL that it has deployed. */
    void commit(DatabaseConnection target, Journal journal, long rows, String sqlDigest) throws SQLException;
}
