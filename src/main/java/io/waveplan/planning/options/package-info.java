/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.options;

import org.jspecify.annotations.NullMarked;
