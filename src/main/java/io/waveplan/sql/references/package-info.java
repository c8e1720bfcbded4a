/** TODO: this package's job. */
@NullMarked
package io.waveplan.sql.references;

import org.jspecify.annotations.NullMarked;
