package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.estate.Name;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;

/** For a target whose materialized views get their rows only from a refresh. */
public interface MaterializedViews {
    /** Takes the view's name as a statement has it. */
    String refreshStatement(String view);

    /** Whether its CREATE leaves it without rows, as a dump's does. */
    boolean isCreatedEmpty(CreatedObject view);

    /** False also where the source can't say. */
    boolean isPopulatedOn(DatabaseConnection source, Name view) throws SQLException;
}
