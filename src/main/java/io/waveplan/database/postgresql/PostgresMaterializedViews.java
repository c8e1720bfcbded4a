package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.MaterializedViews;
import io.waveplan.estate.Name;
import io.waveplan.sql.ddl.CreateStatements;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;

/** A materialized view keeps the rows that it had when it was created or last refreshed. */
final class PostgresMaterializedViews implements MaterializedViews {
    private static final String POPULATED = "select relispopulated from pg_catalog.pg_class where oid = to_regclass(?)";

    @Override
    public String refreshStatement(String view) {
        return "REFRESH MATERIALIZED VIEW " + view;
    }

    @Override
    public boolean isCreatedEmpty(CreatedObject view) {
        return CreateStatements.isWithNoData(Tokens.strict(view.strictSql(), PostgresSyntax.DIALECT));
    }

    @Override
    public boolean isPopulatedOn(DatabaseConnection source, Name view) throws SQLException {
        return PostgresType.isTypeOf(source)
                && source.queryValue(POPULATED, SourceTable.sqlName(source.jdbc(), view))
                        .equals("t");
    }
}
