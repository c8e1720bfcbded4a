package io.waveplan.projects.store;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a catalog came from.
 *
 * @param input the path, the connection or the files, for people
 * @param path the real path that it was read from; null for any other source
 */
public record Provenance(
        String input, String format, @Nullable String path, Instant loadedAt, List<String> warnings) {}
