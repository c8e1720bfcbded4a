/** Amazon Redshift, as a source of scripts. */
@NullMarked
package io.waveplan.database.redshift;

import org.jspecify.annotations.NullMarked;
