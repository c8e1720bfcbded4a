package io.waveplan.projects.model;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import org.jspecify.annotations.Nullable;

/**
 * What catalogs and runs have established about a project's two sides. No edit of its settings changes it.
 *
 * @param sourceType null while neither the catalog nor a run's connection has told
 */
public record ProjectDatabases(@Nullable DatabaseType sourceType) {
    public static final ProjectDatabases UNKNOWN = new ProjectDatabases(null);

    /** A project that was stored without these goes on as its label had it, until its next load or run. */
    static ProjectDatabases assumedFrom(@Nullable String label) {
        return UNKNOWN.withSource(
                label == null ? null : DatabaseTypes.named(label).orElse(null));
    }

    public ProjectDatabases withSource(@Nullable DatabaseType type) {
        return new ProjectDatabases(type);
    }
}
