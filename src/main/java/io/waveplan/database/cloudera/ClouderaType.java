package io.waveplan.database.cloudera;

import io.waveplan.database.SourceDialect;
import io.waveplan.database.generic.GenericSourceDialect;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetType;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;

/** Hive and Impala. The connection's dialect says which, and a project without one is written for Hive. */
public final class ClouderaType extends TargetType {
    public ClouderaType() {
        super("cloudera", "Cloudera", "hive", "impala");
    }

    @Override
    public SqlDialect sqlDialect() {
        return HiveSyntax.DIALECT;
    }

    @Override
    public SourceDialect source() {
        return new ClouderaSourceDialect();
    }

    @Override
    public TargetDialect dialect(String connectionDialect, SourceDialect source) {
        return connectionDialect.equals("impala")
                ? ClouderaTargetDialect.impala(source)
                : ClouderaTargetDialect.hive(source);
    }

    /** Cloudera's drivers otherwise rewrite each statement. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of("UseNativeQuery", "1");
    }

    @Override
    protected boolean acceptsDialect(String connectionDialect) {
        return connectionDialect.equals("hive2") || super.acceptsDialect(connectionDialect);
    }

    @Override
    protected List<String> keywords() {
        return List.of("hive");
    }

    /** Its keyword is also the end of "archive". */
    @Override
    protected int keywordPriority() {
        return -1;
    }

    private static final class ClouderaSourceDialect extends GenericSourceDialect {
        /** Hive puts the table's name in front. */
        @Override
        public String columnName(String reported) {
            return reported.substring(reported.lastIndexOf('.') + 1);
        }
    }
}
