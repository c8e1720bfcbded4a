/** TODO: this package's job. */
@NullMarked
package io.waveplan.intake.registry.writeback;

import org.jspecify.annotations.NullMarked;
