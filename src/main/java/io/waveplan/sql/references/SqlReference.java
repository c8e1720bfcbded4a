package io.waveplan.sql.references;

import io.waveplan.intake.names.NameReference;

/**
 * A name that a definition uses, ready for {@link io.waveplan.intake.names.ReferenceTable#add}. The linker looks for it along
 * its search path, and drops it if it only might have been an object, as {@code lower(x)} might.
 *
 * @param verb such as {@code SELECT} or {@code FOREIGN KEY}
 */
public record SqlReference(NameReference target, String verb) {}
