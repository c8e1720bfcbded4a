/** Filters a plan's objects by name, wave, type and finding. */
@NullMarked
package io.waveplan.report.search;

import org.jspecify.annotations.NullMarked;
