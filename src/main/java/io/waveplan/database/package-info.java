/** Which database this is: one {@link io.waveplan.database.DatabaseType} a vendor, and connections to them. */
@NullMarked
package io.waveplan.database;

import org.jspecify.annotations.NullMarked;
