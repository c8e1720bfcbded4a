/** Works through a wave: chooses what is ready, gives it to a runner, and reports the outcome to the lifecycle. */
@NullMarked
package io.waveplan.execution.engine;

import org.jspecify.annotations.NullMarked;
