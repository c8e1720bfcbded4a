/** Reads what DDL statements do, and takes them apart into what can run now and what waits for rows. */
@NullMarked
package io.waveplan.sql.ddl;

import org.jspecify.annotations.NullMarked;
