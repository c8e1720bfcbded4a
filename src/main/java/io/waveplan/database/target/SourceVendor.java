package io.waveplan.database.target;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The vendor that a project migrates from. This is the only place where a project's source label, which is free text,
 * decides anything.
 *
 * @param name its name for people and for a translator
 */
public record SourceVendor(String name, DatabaseType type) {
    /**
     * The label decides, and only without one does the connection.
     *
     * @param connectionDialect that of the source's connection; empty if there is none
     */
    public static SourceVendor of(@Nullable String label, String connectionDialect) {
        String name = Objects.requireNonNullElse(label, connectionDialect);
        return new SourceVendor(name, DatabaseTypes.mentionedIn(name));
    }

    /** False only where the label is one of the target's own names. */
    public static boolean needsConversion(@Nullable String label, @Nullable TargetType target) {
        return label == null
                || DatabaseTypes.named(label)
                        .filter(type -> type.equals(target))
                        .isEmpty();
    }
}
