package io.waveplan.projects.model;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What catalogs and runs have established about a project's two sides. No edit of its settings changes it.
 *
 * @param sourceType null while neither the catalog nor a run's connection has told
 * @param target null until a run or an admin names one
 * @param splitOver the connections that an earlier version deployed through, if there were several
 * @param redeploys whether deployment has been reset, so that what an input records of it is about an earlier target
 */
public record ProjectDatabases(
        @Nullable DatabaseType sourceType,
        @Nullable TargetConnection target,
        List<String> splitOver,
        boolean redeploys) {
    public static final ProjectDatabases UNKNOWN = new ProjectDatabases(null, null, List.of(), false);

    /** The connection that a project deploys through.
     *
     * @param fingerprint tells the database that it opened; null if an earlier version opened it last */
    public record TargetConnection(String name, @Nullable String fingerprint) {}

    /** A project that was stored without these goes on as its label had it, until its next load or run. */
    static ProjectDatabases assumedFrom(@Nullable String label) {
        return UNKNOWN.withSource(
                label == null ? null : DatabaseTypes.named(label).orElse(null));
    }

    public ProjectDatabases withSource(@Nullable DatabaseType type) {
        return new ProjectDatabases(type, target, splitOver, redeploys);
    }

    public ProjectDatabases withTarget(@Nullable TargetConnection next) {
        return new ProjectDatabases(sourceType, next, List.of(), redeploys);
    }

    public ProjectDatabases split(List<String> connections) {
        return new ProjectDatabases(sourceType, null, connections, redeploys);
    }

    public ProjectDatabases redeploying() {
        return new ProjectDatabases(sourceType, target, splitOver, true);
    }

    public @Nullable String targetName() {
        return target == null ? null : target.name();
    }
}
