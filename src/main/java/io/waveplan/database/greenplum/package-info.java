/** Greenplum, as a source of scripts. */
@NullMarked
package io.waveplan.database.greenplum;

import org.jspecify.annotations.NullMarked;
