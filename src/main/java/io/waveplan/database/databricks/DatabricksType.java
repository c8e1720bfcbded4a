package io.waveplan.database.databricks;

import io.waveplan.database.DatabaseType;
import io.waveplan.sql.lexer.SqlDialect;

/** Databricks, and Spark SQL, which it extends. */
public final class DatabricksType extends DatabaseType {
    public DatabricksType() {
        super("databricks", "Spark and Databricks", "spark");
    }

    @Override
    public SqlDialect sqlDialect() {
        return SparkSyntax.DIALECT;
    }
}
