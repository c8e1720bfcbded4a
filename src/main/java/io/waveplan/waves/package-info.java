/** Plans over HTTP: a request becomes a stored run, and a job turns the run into a stored plan. */
@NullMarked
package io.waveplan.waves;

import org.jspecify.annotations.NullMarked;
