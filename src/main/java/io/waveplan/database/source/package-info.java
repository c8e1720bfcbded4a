/** TODO: this package's job. */
@NullMarked
package io.waveplan.database.source;

import org.jspecify.annotations.NullMarked;
