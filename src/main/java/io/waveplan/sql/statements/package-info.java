/** TODO: this package's job. */
@NullMarked
package io.waveplan.sql.statements;

import org.jspecify.annotations.NullMarked;
