package io.waveplan.projects.store;

/**
 * A project as it is stored at one version.
 *
 * @param source null until a catalog is loaded
 */
public record Snapshot(Head head, Project project, @Nullable StoredCatalog source) {}
