/** TODO: this package's job. */
@NullMarked
package io.waveplan.projects.model.catalog;

import org.jspecify.annotations.NullMarked;
