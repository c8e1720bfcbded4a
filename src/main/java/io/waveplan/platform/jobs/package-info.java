/** Background jobs that survive a crash: the queue, and the lease that fences off a worker once it is replaced. */
@NullMarked
package io.waveplan.platform.jobs;

import org.jspecify.annotations.NullMarked;
