/** A plan in the form that pages and exports show: its waves, its objects with their findings, and the search. */
@NullMarked
package io.waveplan.report.view;

import org.jspecify.annotations.NullMarked;
