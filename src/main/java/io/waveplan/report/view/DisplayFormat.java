package io.waveplan.report.view;

import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.ShownAs;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** How templates write values. They know it as {@code fmt}. */
public final class DisplayFormat {
    private static final int MAX_RANGES = 200;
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

    /** A type such as {@code MATERIALIZED_VIEW} in words. */
    public String type(String category) {
        return category.equals("ETL")
                ? category
                : StringUtils.capitalize(category.toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    /** Ascending numbers, such as "1–4, 7". Only the first few ranges are written out. */
    public String ranges(List<Integer> numbers, int most) {
        List<String> ranges = new ArrayList<>();
        int at = 0;
        while (at < numbers.size() && ranges.size() < most) {
            int first = numbers.get(at);
            int last = first;
            while (++at < numbers.size() && numbers.get(at) == last + 1) {
                last++;
            }
            ranges.add(first == last ? String.valueOf(first) : first + "–" + last);
        }
        return String.join(", ", ranges) + (at < numbers.size() ? " and " + number(numbers.size() - at) + " more" : "");
    }

    /** "Waves 1–4, 7", or that there is none. */
    public String waves(List<Integer> numbers) {
        return numbers.isEmpty() ? "No wave" : (numbers.size() == 1 ? "Wave " : "Waves ") + ranges(numbers, MAX_RANGES);
    }

    /** The most time that running waves side by side saves: the share of the work that is off the longest chain. */
    public String saving(double criticalWork, double totalWork) {
        return totalWork == 0 ? "–" : percent(1 - criticalWork / totalWork);
    }

    public String bytes(long bytes) {
        int power = (int) Math.log10((double) Math.max(1, bytes)) / 3;
        return power == 0
                ? count(bytes, "byte")
                : String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, power), "kMGTPE".charAt(power - 1));
    }

    public String ordering(Ordering ordering) {
        return switch (ordering) {
            case CATEGORY -> "By type";
            case DEPENDENCY -> "By dependency";
            case LEVEL -> "By level";
            case NONE -> "By needs alone";
        };
    }

    /** A word of the JSON, such as {@code outOfScope}, for people. */
    public String words(String word) {
        return StringUtils.capitalize(String.join(" ", StringUtils.splitByCharacterTypeCamelCase(word))
                .toLowerCase(Locale.ROOT));
    }

    /** What steers a plan besides the three main options; empty if nothing does. */
    public String steering(PlanOptions options) {
        return SteeringSetting.in(options).stream().map(this::phrase).collect(Collectors.joining(", "));
    }

    private String phrase(SteeringSetting setting) {
        ShownAs shownAs = setting.shownAs();
        return setting.value() instanceof List<?> entries
                ? count(entries.size(), shownAs.phrase())
                : shownAs.phrase().formatted(shownAs.inBytes() ? bytes((Long) setting.value()) : setting.value());
    }

    public String day(TemporalAccessor date) {
        return DAY.format(date);
    }

    public String time(Instant instant) {
        return TIME.format(instant);
    }
}
