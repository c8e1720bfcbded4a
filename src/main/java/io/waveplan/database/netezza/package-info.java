/** IBM Netezza, as a source of scripts. */
@NullMarked
package io.waveplan.database.netezza;

import org.jspecify.annotations.NullMarked;
