package io.waveplan.intake;

import io.waveplan.estate.Estate;
import java.util.List;

/**
 * An estate, with what it was read from.
 *
 * @param format the format's name in the API, such as {@code scaiRegistry}
 * @param locations the folders or files that held it
 */
public record Reading(Estate estate, String format, List<String> locations, int fileCount, List<String> warnings) {
    public Reading {
        locations = List.copyOf(locations);
        warnings = List.copyOf(warnings);
    }
}
