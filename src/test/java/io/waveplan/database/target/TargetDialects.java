package io.waveplan.database.target;

import io.waveplan.database.ConnectionSettings;
import io.waveplan.database.DatabaseTypes;
import java.util.Optional;

/** Finds a target's dialect as a run does. */
public final class TargetDialects {
    private TargetDialects() {}

    public static TargetDialect of(String urlOrDialect, String sourceLabel) {
        return find(urlOrDialect, sourceLabel).orElseThrow();
    }

    static Optional<TargetDialect> find(String urlOrDialect, String sourceLabel) {
        String dialect = ConnectionSettings.subprotocolOf(urlOrDialect).orElse(urlOrDialect);
        return DatabaseTypes.forDialect(dialect) instanceof TargetType target
                ? Optional.of(target.dialect(
                        dialect, DatabaseTypes.mentionedIn(sourceLabel).source()))
                : Optional.empty();
    }
}
