package io.waveplan.projects.store;

import io.waveplan.projects.model.Project;
import org.jspecify.annotations.Nullable;

/**
 * A project as it is stored at one version.
 *
 * @param source null until a catalog is loaded
 */
public record Snapshot(Head head, Project project, @Nullable StoredCatalog source) {}
