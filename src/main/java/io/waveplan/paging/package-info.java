/** TODO: this package's job. */
@NullMarked
package io.waveplan.paging;

import org.jspecify.annotations.NullMarked;
