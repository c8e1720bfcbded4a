/** Makes a valid plan of waves that exist already, moving as few objects as it can. */
@NullMarked
package io.waveplan.planning.repair;

import org.jspecify.annotations.NullMarked;
