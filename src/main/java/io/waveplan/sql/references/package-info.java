/** Finds the names that a definition uses, in one pass over its tokens and without a syntax tree. */
@NullMarked
package io.waveplan.sql.references;

import org.jspecify.annotations.NullMarked;
