/** The web console: pages over the same services as the API. */
@NullMarked
package io.waveplan.ui;

import org.jspecify.annotations.NullMarked;
