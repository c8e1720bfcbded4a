/** The rows and blobs that runs are kept in. */
@NullMarked
package io.waveplan.waves.store;

import org.jspecify.annotations.NullMarked;
