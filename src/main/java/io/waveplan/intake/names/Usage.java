package io.waveplan.intake.names;

import java.util.List;

/**
 * What the place of a name in SQL text says of it.
 *
 * @param certain whether it has to be an object, so that it is missing if none has the name
 * @param searchPath the schemas that are searched before the caller's
 */
public record Usage(NameRole role, boolean certain, List<String> searchPath) {}
