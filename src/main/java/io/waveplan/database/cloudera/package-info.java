/** Hive and Impala, as targets. */
@NullMarked
package io.waveplan.database.cloudera;

import org.jspecify.annotations.NullMarked;
