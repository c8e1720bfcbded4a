/** TODO: this package's job. */
@NullMarked
package io.waveplan.console.plans;

import org.jspecify.annotations.NullMarked;
