/** The background job that plans a run: its lease, its memory, its attempts and its return to the queue. */
@NullMarked
package io.waveplan.waves.jobs;

import org.jspecify.annotations.NullMarked;
