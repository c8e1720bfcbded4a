/** Where an estate comes from, and how a request names it. */
@NullMarked
package io.waveplan.waves.source;

import org.jspecify.annotations.NullMarked;
