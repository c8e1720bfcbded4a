package io.waveplan.waves.source;

import io.waveplan.intake.catalog.CatalogScope;
import java.nio.file.Path;

/** Where a run's estate is read from. */
public sealed interface EstateSource {
    /** The files that are stored with the run. */
    record Upload() implements EstateSource {}

    /** A real path on the server. */
    record ServerPath(Path path) implements EstateSource {}

    /** The estate that an earlier run read. */
    record EarlierRun(String runId) implements EstateSource {}

    record LiveConnection(String connection, CatalogScope scope) implements EstateSource {}
}
