/** Pages of long lists, for the API, the console and the command line alike. */
@NullMarked
package io.waveplan.paging;

import org.jspecify.annotations.NullMarked;
