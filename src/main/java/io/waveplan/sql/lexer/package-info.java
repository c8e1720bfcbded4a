/** TODO: this package's job. */
@NullMarked
package io.waveplan.sql.lexer;

import org.jspecify.annotations.NullMarked;
