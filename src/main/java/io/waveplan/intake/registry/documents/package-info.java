/** The full documents of a SCAI registry, with the progress and the SQL that they record. */
@NullMarked
package io.waveplan.intake.registry.documents;

import org.jspecify.annotations.NullMarked;
