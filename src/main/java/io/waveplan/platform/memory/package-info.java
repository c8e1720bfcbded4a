/** Shares the heap among pieces of work, so that one waits or is refused before any thread runs out of memory. */
@NullMarked
package io.waveplan.platform.memory;

import org.jspecify.annotations.NullMarked;
