/** TODO: this package's job. */
@NullMarked
package io.waveplan.database.postgresql;

import org.jspecify.annotations.NullMarked;
