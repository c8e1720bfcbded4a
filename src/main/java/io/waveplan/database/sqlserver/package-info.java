/** Microsoft SQL Server, as a source. */
@NullMarked
package io.waveplan.database.sqlserver;

import org.jspecify.annotations.NullMarked;
