package io.waveplan.projects.store;

import io.waveplan.projects.model.Project;
import org.jspecify.annotations.Nullable;

/**
 * A project as it is stored at one version.
 *
 * @param storedCatalog null until a catalog is loaded
 */
public record ProjectSnapshot(
        ProjectHeader header, Project project, @Nullable StoredCatalog storedCatalog) {}
