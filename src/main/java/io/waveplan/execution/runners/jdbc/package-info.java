/** TODO: this package's job. */
@NullMarked
package io.waveplan.execution.runners.jdbc;

import org.jspecify.annotations.NullMarked;
