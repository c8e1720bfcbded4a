/** Starts the operator's programs for the tasks that other tools own. */
@NullMarked
package io.waveplan.execution.runners.command;

import org.jspecify.annotations.NullMarked;
