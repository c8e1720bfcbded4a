/** What is migrated: units, their names and types, and what each needs. Immutable, and free of I/O. */
@NullMarked
package io.waveplan.estate;

import org.jspecify.annotations.NullMarked;
