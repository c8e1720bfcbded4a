package io.waveplan.intake.format;

import io.waveplan.database.DatabaseType;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How an input's text was read. A run stores this with its estate.
 *
 * @param dialect the one that was given, or else that of most of the scripts' definitions; null for any other format
 * @param filesByDialect how many scripts were read in each dialect, by its id
 * @param encodings those of the files that are no Unicode
 */
public record TextSummary(
        @Nullable DatabaseType dialect, SortedMap<String, Integer> filesByDialect, List<String> encodings) {
    public static final TextSummary NONE = new TextSummary(null, new TreeMap<>(Map.of()), List.of());
}
