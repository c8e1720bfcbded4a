/** PostgreSQL, as a source and as a target. */
@NullMarked
package io.waveplan.database.postgresql;

import org.jspecify.annotations.NullMarked;
