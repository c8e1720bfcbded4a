/** What every feature of the service stands on: the operator's settings and the clock. It knows nothing of plans. */
@NullMarked
package io.waveplan.platform;

import org.jspecify.annotations.NullMarked;
