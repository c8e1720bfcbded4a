/** MySQL and MariaDB, as sources of rows. */
@NullMarked
package io.waveplan.database.mysql;

import org.jspecify.annotations.NullMarked;
