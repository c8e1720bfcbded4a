/** TODO: this package's job. */
@NullMarked
package io.waveplan.intake.catalog;

import org.jspecify.annotations.NullMarked;
