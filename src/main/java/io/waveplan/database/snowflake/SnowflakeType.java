package io.waveplan.database.snowflake;

import io.waveplan.database.SourceDialect;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetType;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.Map;

/** Snowflake. */
public final class SnowflakeType extends TargetType {
    public SnowflakeType() {
        super("snowflake", "Snowflake");
    }

    @Override
    public boolean isTargetOfRegistries() {
        return true;
    }

    @Override
    public SqlDialect sqlDialect() {
        return SnowflakeSyntax.DIALECT;
    }

    @Override
    public TargetDialect dialect(String connectionDialect, SourceDialect source) {
        return new SnowflakeTargetDialect(source);
    }

    /** Results in Arrow would need {@code --add-opens} on Java 17. An account's settings could change the others. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of(
                "JDBC_QUERY_RESULT_FORMAT", "JSON",
                "MULTI_STATEMENT_COUNT", "1",
                "QUOTED_IDENTIFIERS_IGNORE_CASE", "false",
                "DATE_INPUT_FORMAT", "AUTO",
                "TIME_INPUT_FORMAT", "AUTO",
                "TIMESTAMP_INPUT_FORMAT", "AUTO");
    }

    /** For its telemetry, the driver would ask the metadata addresses of three clouds where it runs. */
    @Override
    protected Map<String, String> driverDefaults() {
        return Map.of("disablePlatformDetection", "true");
    }
}
