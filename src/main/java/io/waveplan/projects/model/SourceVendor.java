package io.waveplan.projects.model;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.target.TargetType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a catalog says of the vendor that it comes from.
 *
 * @param detected whether that is only inferred from the words in its scripts
 */
public record SourceVendor(DatabaseType type, boolean detected) {
    /** The vendor of a run that reads through such a connection; empty if the two contradict each other. */
    public Optional<DatabaseType> reconciledWith(DatabaseType connection, @Nullable TargetType target) {
        DatabaseType generic = DatabaseTypes.generic();
        // A registry may name a vendor that has no type here, and which is reached by the driver of one that has.
        if (type.equals(connection) || type.equals(generic)) {
            return Optional.of(type);
        }
        if (type.original().equals(Optional.of(connection))) {
            return Optional.of(type);
        }
        // Only some statements tell a relative's scripts from those of others, and its original's driver may have read
        // its catalog.
        if (connection
                .original()
                .filter(original -> detected || original.equals(type))
                .isPresent()) {
            return Optional.of(connection);
        }
        // An unknown driver may lead to any vendor. That will do for converting, but not for taking SQL as it is.
        if (connection.equals(generic) && !type.equals(target)) {
            return Optional.of(type);
        }
        // The scripts of a vendor whose SQL isn't recognised are taken for those of the most similar one.
        return detected && connection.sqlDialect().isGeneric() ? Optional.of(connection) : Optional.empty();
    }
}
