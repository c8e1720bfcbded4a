package io.waveplan.database.bigquery;

import io.waveplan.database.SourceDialect;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetType;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.Map;

/** Google BigQuery. */
public final class BigQueryType extends TargetType {
    public BigQueryType() {
        super("bigquery", "BigQuery");
    }

    @Override
    public SqlDialect sqlDialect() {
        return BigQuerySyntax.DIALECT;
    }

    @Override
    public TargetDialect dialect(String connectionDialect, SourceDialect source) {
        return new BigQueryTargetDialect(source);
    }

    /** The other dialect, legacy SQL, has no DDL. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of("QueryDialect", "SQL");
    }
}
