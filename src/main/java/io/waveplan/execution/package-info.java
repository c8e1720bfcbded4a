/** Running a wave: the services that the API and the console call. */
@NullMarked
package io.waveplan.execution;

import org.jspecify.annotations.NullMarked;
