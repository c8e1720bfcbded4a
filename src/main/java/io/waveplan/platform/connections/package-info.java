/** The operator's database connections, and which workspace may use each. */
@NullMarked
package io.waveplan.platform.connections;

import org.jspecify.annotations.NullMarked;
