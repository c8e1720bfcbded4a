/** Reads the definitions and rows of a source's tables through JDBC. */
@NullMarked
package io.waveplan.database.source;

import org.jspecify.annotations.NullMarked;
