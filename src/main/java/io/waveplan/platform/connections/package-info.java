/** TODO: this package's job. */
@NullMarked
package io.waveplan.platform.connections;

import org.jspecify.annotations.NullMarked;
