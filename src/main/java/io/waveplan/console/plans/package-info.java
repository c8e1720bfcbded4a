/** The console's pages for making, reading and comparing plans. */
@NullMarked
package io.waveplan.console.plans;

import org.jspecify.annotations.NullMarked;
