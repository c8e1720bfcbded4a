/** Sorts an object's SQL into what may run now and what waits for rows, and runs it on the target once. */
@NullMarked
package io.waveplan.execution.runners.jdbc;

import org.jspecify.annotations.NullMarked;
