/** TODO: this package's job. */
@NullMarked
package io.waveplan.database.target;

import org.jspecify.annotations.NullMarked;
