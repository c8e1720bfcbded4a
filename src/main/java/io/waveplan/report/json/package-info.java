/** Writes the plan's JSON, and reads single sections of it back. */
@NullMarked
package io.waveplan.report.json;

import org.jspecify.annotations.NullMarked;
