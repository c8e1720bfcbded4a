/** TODO: this package's job. */
@NullMarked
package io.waveplan.database;

import org.jspecify.annotations.NullMarked;
