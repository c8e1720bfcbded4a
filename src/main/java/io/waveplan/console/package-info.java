/** What all pages of the web console share: signing in, the layout and the page for a problem. */
@NullMarked
package io.waveplan.console;

import org.jspecify.annotations.NullMarked;
