/** Teradata, as a source. */
@NullMarked
package io.waveplan.database.teradata;

import org.jspecify.annotations.NullMarked;
