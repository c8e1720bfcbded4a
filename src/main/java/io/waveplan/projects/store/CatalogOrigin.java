package io.waveplan.projects.store;

import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.projects.model.SourceVendor;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a catalog came from.
 *
 * @param input the path, the connection or the files, for people
 * @param path the real path that it was read from; null for any other source
 * @param connection null for any other source
 * @param vendor null if the input doesn't tell, or was stored without it
 * @param scope what was read of the connection; null if that was the project's scope
 */
public record CatalogOrigin(
        String input,
        String format,
        @Nullable String path,
        @Nullable String connection,
        @Nullable CatalogScope scope,
        Instant loadedAt,
        List<String> warnings,
        @Nullable SourceVendor vendor) {}
