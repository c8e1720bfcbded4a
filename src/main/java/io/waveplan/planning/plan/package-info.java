/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.plan;

import org.jspecify.annotations.NullMarked;
