/** Does one task of one object: chooses its runner, and converts, deploys, copies or starts a command. */
@NullMarked
package io.waveplan.execution.runners;

import org.jspecify.annotations.NullMarked;
