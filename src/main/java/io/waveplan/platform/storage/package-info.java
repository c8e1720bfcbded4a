/** TODO: this package's job. */
@NullMarked
package io.waveplan.platform.storage;

import org.jspecify.annotations.NullMarked;
