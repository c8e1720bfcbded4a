/** Reads SQL scripts, and finds the names that a definition uses, in T-SQL, PL/SQL, Teradata SQL and PostgreSQL. */
@NullMarked
package io.waveplan.intake.scripts;

import org.jspecify.annotations.NullMarked;
