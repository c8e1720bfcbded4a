/** What every feature of the service stands on: settings, the data folder, problem details and paging. */
@NullMarked
package io.waveplan.platform;

import org.jspecify.annotations.NullMarked;
