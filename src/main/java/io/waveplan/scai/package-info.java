/** A SCAI registry beyond planning: each unit's document, code and progress, and writing waves and progress back. */
@NullMarked
package io.waveplan.scai;

import org.jspecify.annotations.NullMarked;
