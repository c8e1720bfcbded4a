/** The sentences of a plan, and how values are written for people. */
@NullMarked
package io.waveplan.report.text;

import org.jspecify.annotations.NullMarked;
