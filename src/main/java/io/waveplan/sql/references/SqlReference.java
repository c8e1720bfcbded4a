package io.waveplan.sql.references;

import io.waveplan.estate.Name;
import io.waveplan.sql.names.NameUsage;

/**
 * A name that a definition uses. Whoever resolves it looks along its search path, and drops it if it only might have been
 * an object, as {@code lower(x)} might.
 *
 * @param verb such as {@code SELECT} or {@code FOREIGN KEY}
 */
public record SqlReference(Name name, NameUsage usage, String verb) {}
