/** The command line: a thin way into the same pipeline that the service runs. */
@NullMarked
package io.waveplan.cli;

import org.jspecify.annotations.NullMarked;
