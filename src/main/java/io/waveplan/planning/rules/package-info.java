/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.rules;

import org.jspecify.annotations.NullMarked;
