/** TODO: this package's job. */
@NullMarked
package io.waveplan.sql.names;

import org.jspecify.annotations.NullMarked;
