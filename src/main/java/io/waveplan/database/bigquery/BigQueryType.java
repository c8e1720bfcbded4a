package io.waveplan.database.bigquery;

import io.waveplan.database.ErrorCodes;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetType;
import io.waveplan.sql.lexer.SqlDialect;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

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

    @Override
    public ErrorCodes errorCodes() {
        return new BigQueryErrorCodes();
    }

    private static final class BigQueryErrorCodes extends ErrorCodes {
        /**
         * A table takes five updates in ten seconds. Only the text tells this from a limit on the API's requests, which
         * may refuse to report on a statement that has run.
         */
        private static final Pattern TOO_MANY_UPDATES =
                Pattern.compile("Exceeded rate limits: too many (?:table|dataset) [\\w ]*operations");

        BigQueryErrorCodes() {
            super(Set.of(), Set.of());
        }

        @Override
        public boolean isRateLimited(SQLException e) {
            return ExceptionUtils.stream(e)
                    .anyMatch(cause -> TOO_MANY_UPDATES
                            .matcher(String.valueOf(cause.getMessage()))
                            .find());
        }
    }
}
