package io.waveplan.database.generic;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.SourceDialect;

/** Any database that has no type of its own. */
public final class GenericType extends DatabaseType {
    public GenericType() {
        super("generic", "JDBC");
    }

    @Override
    public SourceDialect source() {
        return new GenericSourceDialect();
    }
}
