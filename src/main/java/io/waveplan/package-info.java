/** Waveplan plans database and ETL migrations as ordered waves. The packages are described in docs/architecture.md. */
@NullMarked
package io.waveplan;

import org.jspecify.annotations.NullMarked;
