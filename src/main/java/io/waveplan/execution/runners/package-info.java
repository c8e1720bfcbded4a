/** TODO: this package's job. */
@NullMarked
package io.waveplan.execution.runners;

import org.jspecify.annotations.NullMarked;
