package io.waveplan.planning.options;

import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import java.util.Arrays;
import java.util.Locale;

/** Which groups of objects come in which order. */
public enum Ordering {
    /** Tables, views, functions, procedures, ETL. No wave mixes them. */
    CATEGORY,
    /** All types mixed, then ETL. */
    DEPENDENCY,
    /** One dependency level after another. */
    LEVEL,
    /** All types mixed, ETL too: needs alone decide. */
    NONE;

    public static Ordering parse(String word) {
        return Arrays.stream(values())
                .filter(ordering -> ordering.word().equalsIgnoreCase(word.strip()))
                .findFirst()
                .orElseThrow(() -> new InvalidOptionException("ordering", OptionFault.UNKNOWN_ORDERING, word));
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
