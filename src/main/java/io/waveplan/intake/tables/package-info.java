/** Reads plain tables of objects, dependencies and sizes, under Waveplan's headings or those of a database's catalog. */
@NullMarked
package io.waveplan.intake.tables;

import org.jspecify.annotations.NullMarked;
