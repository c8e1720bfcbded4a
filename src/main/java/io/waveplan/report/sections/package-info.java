/** The plan's JSON: one record a section, and the classes that write it and read single sections back. */
@NullMarked
package io.waveplan.report.sections;

import org.jspecify.annotations.NullMarked;
