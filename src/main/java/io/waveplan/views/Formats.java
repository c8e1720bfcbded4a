package io.waveplan.views;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** How templates write values. They know it as {@code fmt}. */
public final class Formats {
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    public String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** "1 wave", "1,200 waves". */
    public String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A share between 0 and 1. */
    public String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    public String day(TemporalAccessor date) {
        return DAY.format(date);
    }

    public String time(Instant instant) {
        return TIME.format(instant);
    }
}
