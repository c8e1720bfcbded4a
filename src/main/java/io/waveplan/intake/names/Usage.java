package io.waveplan.intake.names;

import java.util.List;

/**
 * What the place of a name in SQL text says of it.
 *
 * @param certain whether it has to be an object, so that it is missing if none has the name
 * @param searchPath the schemas that are searched before the caller's
 * @param ofAnyOwner whether its schema may be the one of the objects that were declared without any
 */
public record Usage(NameRole role, boolean certain, List<String> searchPath, boolean ofAnyOwner) {
    public Usage(NameRole role, boolean certain, List<String> searchPath) {
        this(role, certain, searchPath, false);
    }
}
