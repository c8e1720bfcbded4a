package io.waveplan.testing;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import java.util.Optional;

/**
 * A vendor that only has PostgreSQL's catalog, for a connection with {@code dialect: other}. Its objects need converting
 * for any target, and its rows are read as those of any JDBC source.
 */
public final class OtherVendor extends DatabaseType {
    public OtherVendor() {
        super("other", "OtherDB");
    }

    @Override
    public Optional<CatalogDialect> catalog() {
        return DatabaseTypes.forDialect("postgresql").catalog();
    }
}
