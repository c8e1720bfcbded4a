/** Orders the members of each cycle so that the deferred needs, a feedback arc set, are few and weak. */
@NullMarked
package io.waveplan.planning.cycles;

import org.jspecify.annotations.NullMarked;
