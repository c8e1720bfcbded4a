package io.waveplan.waves;

import io.waveplan.intake.catalog.CatalogScope;
import java.nio.file.Path;

/** Where a run's estate is read from. */
public sealed interface Origin {
    /** The files that are stored with the run. */
    record Upload() implements Origin {}

    /** A real path on the server. */
    record Disk(Path path) implements Origin {}

    /** The estate that an earlier run read. */
    record Stored(String runId) implements Origin {}

    record Catalog(String connection, CatalogScope scope) implements Origin {}
}
