/** TODO: this package's job. */
@NullMarked
package io.waveplan.intake.registry.documents;

import org.jspecify.annotations.NullMarked;
