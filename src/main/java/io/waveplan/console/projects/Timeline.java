package io.waveplan.console.projects;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.projects.view.WaveView;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays the days of a project on a line, in percent of its width. A day reaches from its start to the next day's. */
record Timeline(LocalDate first, LocalDate last, LocalDate today) {
    private static final int MOST_TICKS = 7;
    private static final List<Period> STEPS = List.of(
            Period.ofDays(1),
            Period.ofDays(2),
            Period.ofWeeks(1),
            Period.ofWeeks(2),
            Period.ofMonths(1),
            Period.ofMonths(2),
            Period.ofMonths(3),
            Period.ofMonths(6));

    record TimelineBar(String x, String width) {}

    record TimelineTick(String x, String label) {}

    /** One line for all waves, so that every page of them has the same scale. */
    static Timeline of(List<WaveView> waves, @Nullable LocalDate cutover, LocalDate today) {
        List<LocalDate> days = Stream.concat(
                        Stream.of(today, cutover),
                        waves.stream()
                                .flatMap(wave -> Stream.of(
                                        wave.plannedStart(),
                                        wave.plannedEnd(),
                                        dayOf(wave.actualStart()),
                                        dayOf(wave.actualEnd()))))
                .filter(Objects::nonNull)
                .toList();
        return new Timeline(Collections.min(days), Collections.max(days), today);
    }

    public @Nullable TimelineBar planned(WaveView wave) {
        LocalDate start = wave.plannedStart();
        LocalDate end = wave.plannedEnd();
        if (start == null) {
            return end == null ? null : bar(end, end);
        }
        return bar(start, requireNonNullElse(end, start));
    }

    /** A wave that is under way reaches to today. */
    public @Nullable TimelineBar actual(WaveView wave) {
        LocalDate start = dayOf(wave.actualStart());
        return start == null ? null : bar(start, requireNonNullElse(dayOf(wave.actualEnd()), today));
    }

    public String actualSpan(WaveView wave) {
        LocalDate start = dayOf(wave.actualStart());
        LocalDate end = dayOf(wave.actualEnd());
        return (end == null ? "Started " : "Ran ") + new ProjectWording().span(start, end == null ? start : end);
    }

    /** By how many days a wave ended after its planned end, or has passed it unfinished. */
    public long daysLate(WaveView wave) {
        LocalDate due = wave.plannedEnd();
        return due == null
                ? 0
                : Math.max(0, ChronoUnit.DAYS.between(due, requireNonNullElse(dayOf(wave.actualEnd()), today)));
    }

    /** The middle of a day. */
    public String x(LocalDate day) {
        return percent(ChronoUnit.DAYS.between(first, day) + 0.5);
    }

    /** At round dates, and not so near the end that a label is cut off. */
    public List<TimelineTick> ticks() {
        Period step = STEPS.stream()
                .filter(period -> first.plus(period.multipliedBy(MOST_TICKS)).isAfter(last))
                .findFirst()
                .orElseGet(() -> Period.ofYears(1 + (last.getYear() - first.getYear()) / MOST_TICKS));
        boolean byDay = step.toTotalMonths() == 0;
        DateTimeFormatter format = DateTimeFormatter.ofPattern(byDay ? "d MMM" : "MMM yyyy", Locale.ENGLISH);
        LocalDate start = byDay ? first : first.minusDays(1).withDayOfMonth(1).plusMonths(1);
        return start.datesUntil(last.plusDays(1), step)
                .filter(day -> ChronoUnit.DAYS.between(first, day) < 0.9 * days())
                .map(day -> new TimelineTick(percent((double) ChronoUnit.DAYS.between(first, day)), format.format(day)))
                .toList();
    }

    private TimelineBar bar(LocalDate start, LocalDate end) {
        double length = Math.max(ChronoUnit.DAYS.between(start, end) + 1.0, days() / 200.0);
        return new TimelineBar(percent((double) ChronoUnit.DAYS.between(first, start)), percent(length));
    }

    private long days() {
        return ChronoUnit.DAYS.between(first, last) + 1;
    }

    private String percent(double length) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * length / days());
    }

    private static @Nullable LocalDate dayOf(@Nullable Instant instant) {
        return instant == null ? null : LocalDate.ofInstant(instant, ZoneOffset.UTC);
    }
}
