/** The plan's JSON, one record a section. */
@NullMarked
package io.waveplan.report.sections;

import org.jspecify.annotations.NullMarked;
