/** Finds where statements end, and reads which object each one defines. */
@NullMarked
package io.waveplan.sql.statements;

import org.jspecify.annotations.NullMarked;
