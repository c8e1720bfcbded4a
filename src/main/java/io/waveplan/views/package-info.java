/** What the console and the report show of a plan, and its drawings. */
@NullMarked
package io.waveplan.views;

import org.jspecify.annotations.NullMarked;
