package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import java.util.List;
import java.util.Optional;

/** A warehouse that grew out of PostgreSQL. Its SQL has to be converted even for PostgreSQL, and its catalog differs. */
public abstract class PostgresRelative extends DatabaseType {

    protected PostgresRelative(String id, String displayName) {
        super(id, displayName);
    }

    @Override
    public final Optional<DatabaseType> original() {
        return Optional.of(DatabaseTypes.withDialect(PostgresSyntax.DIALECT));
    }

    @Override
    protected final List<String> keywords() {
        return List.of(id());
    }
}
