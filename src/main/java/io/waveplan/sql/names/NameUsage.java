package io.waveplan.sql.names;

import java.util.List;

/**
 * What the place of a name in SQL text says of it.
 *
 * @param certain whether it has to be an object, so that it is missing if none has the name
 * @param searchPath the schemas that are searched before the caller's
 * @param mayNameOwner whether its schema may be the one of the objects that were declared without any
 * @param mayNameDefaultDatabase whether the same holds of its database
 */
public record NameUsage(
        NameRole role, boolean certain, List<String> searchPath, boolean mayNameOwner, boolean mayNameDefaultDatabase) {
    public NameUsage(NameRole role, boolean certain, List<String> searchPath) {
        this(role, certain, searchPath, false, false);
    }
}
