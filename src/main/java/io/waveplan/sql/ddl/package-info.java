/** TODO: this package's job. */
@NullMarked
package io.waveplan.sql.ddl;

import org.jspecify.annotations.NullMarked;
