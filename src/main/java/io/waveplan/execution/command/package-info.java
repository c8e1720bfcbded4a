/** Starts the operator's programs for the tasks that other tools own. */
@NullMarked
package io.waveplan.execution.command;

import org.jspecify.annotations.NullMarked;
