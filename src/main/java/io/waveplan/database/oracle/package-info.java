/** Oracle Database, as a source. */
@NullMarked
package io.waveplan.database.oracle;

import org.jspecify.annotations.NullMarked;
