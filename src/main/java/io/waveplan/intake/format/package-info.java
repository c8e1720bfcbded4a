/** What every input format implements, is given and returns. Each format has a package beside this one. */
@NullMarked
package io.waveplan.intake.format;

import org.jspecify.annotations.NullMarked;
