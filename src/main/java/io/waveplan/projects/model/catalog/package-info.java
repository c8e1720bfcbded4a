/** What a project migrates: its objects, their dependencies and deployment order, and the tasks of each. */
@NullMarked
package io.waveplan.projects.model.catalog;

import org.jspecify.annotations.NullMarked;
