/** Keeps projects in the database, and the ones in use in memory too. */
@NullMarked
package io.waveplan.projects.store;

import org.jspecify.annotations.NullMarked;
