/** The service's own storage: the data folder, blobs, and the failures of the disk and the database. */
@NullMarked
package io.waveplan.platform.storage;

import org.jspecify.annotations.NullMarked;
