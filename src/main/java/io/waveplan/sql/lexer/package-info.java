/** Cuts SQL text into tokens, by the traits of a dialect, and recognises which dialect a script is in. */
@NullMarked
package io.waveplan.sql.lexer;

import org.jspecify.annotations.NullMarked;
