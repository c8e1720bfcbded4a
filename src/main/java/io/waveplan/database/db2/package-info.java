/** Db2 for Linux, UNIX and Windows, and for z/OS, as a source of scripts. */
@NullMarked
package io.waveplan.database.db2;

import org.jspecify.annotations.NullMarked;
