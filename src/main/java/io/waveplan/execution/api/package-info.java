/** TODO: this package's job. */
@NullMarked
package io.waveplan.execution.api;

import org.jspecify.annotations.NullMarked;
