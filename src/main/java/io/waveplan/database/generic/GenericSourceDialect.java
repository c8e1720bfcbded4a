package io.waveplan.database.generic;

import io.waveplan.database.SourceDialect;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** Assumes the least of a source. A vendor that differs from it only a little may extend it. */
public class GenericSourceDialect extends SourceDialect {
    private static final int MICROSECOND_DIGITS = 6;

    @Override
    public boolean dependsOnCase(String part) {
        return part.startsWith("\"");
    }

    @Override
    public boolean hasSchemas(DatabaseMetaData metadata) throws SQLException {
        return metadata.supportsSchemasInTableDefinitions();
    }

    /** Some drivers, such as MySQL's, say 0 for every time. */
    @Override
    protected int fractionalDigits(int reportedScale) {
        return reportedScale == 0 ? MICROSECOND_DIGITS : reportedScale;
    }
}
