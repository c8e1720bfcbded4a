/** Snowflake, as a target. */
@NullMarked
package io.waveplan.database.snowflake;

import org.jspecify.annotations.NullMarked;
