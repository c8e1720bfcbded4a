/** TODO: this package's job. */
@NullMarked
package io.waveplan.console;

import org.jspecify.annotations.NullMarked;
