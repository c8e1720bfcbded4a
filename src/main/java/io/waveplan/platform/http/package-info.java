/** What all controllers share: problem details, strict queries and bodies, and streamed answers. */
@NullMarked
package io.waveplan.platform.http;

import org.jspecify.annotations.NullMarked;
