/** Has a language model put a view or routine into the target's dialect, and checks what it answers. */
@NullMarked
package io.waveplan.execution.runners.translate;

import org.jspecify.annotations.NullMarked;
