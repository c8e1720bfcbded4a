/** TODO: this package's job. */
@NullMarked
package io.waveplan.platform.http;

import org.jspecify.annotations.NullMarked;
