/** The HTTP endpoints that run waves, and show their runs, logs and translations. */
@NullMarked
package io.waveplan.execution.api;

import org.jspecify.annotations.NullMarked;
