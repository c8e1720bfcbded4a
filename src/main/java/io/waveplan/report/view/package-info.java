/** A plan in the form that the console and the HTML report show. */
@NullMarked
package io.waveplan.report.view;

import org.jspecify.annotations.NullMarked;
