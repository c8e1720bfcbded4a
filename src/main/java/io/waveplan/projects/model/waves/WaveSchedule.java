package io.waveplan.projects.model.waves;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.WaveState;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The planned dates of the waves, as of one day. The days up to the cutover are shared among the dependency levels of
 * the waves that aren't done, by the effort that each has left. A wave may start on the day that its needs end.
 */
public final class WaveSchedule {
    private final Project project;
    private final ProjectStatus status;
    private final LocalDate today;
    private final Map<Integer, Wave.DateRange> dates = new HashMap<>();
    private final Map<Integer, List<String>> warnings = new HashMap<>();

    public WaveSchedule(Project project, LocalDate today) {
        this.project = project;
        this.status = project.status();
        this.today = today;
        Map<Integer, Integer> levels = new HashMap<>();
        double[] effortBefore = new double[project.waves().size() + 1];
        double usual = usualEffort();
        for (Wave wave : project.waves().values()) {
            int level = unfinishedNeeds(wave).stream()
                    .mapToInt(need -> requireNonNull(levels.get(need.number())) + 1)
                    .max()
                    .orElse(0);
            levels.put(wave.number(), level);
            effortBefore[level + 1] += status.membersOf(wave.number())
                    .filter(status::isOpen)
                    .mapToDouble(unit -> requireNonNullElse(effortOf(unit), usual))
                    .sum();
        }
        Arrays.parallelPrefix(effortBefore, Double::sum);
        for (Wave wave : project.waves().values()) {
            Wave.StartRecord start = wave.start();
            int level = requireNonNull(levels.get(wave.number()));
            dates.put(
                    wave.number(),
                    start != null
                            ? start.planned()
                            : plan(wave, dayAt(effortBefore, level), dayAt(effortBefore, level + 1)));
        }
    }

    public Wave.DateRange datesOf(Wave wave) {
        return requireNonNull(dates.get(wave.number()));
    }

    /** How the dates that were set by hand contradict the wave's needs, its dependents or the cutover. */
    public List<String> warningsOf(Wave wave) {
        return warnings.getOrDefault(wave.number(), List.of());
    }

    private Wave.DateRange plan(Wave wave, @Nullable LocalDate shareStart, @Nullable LocalDate shareEnd) {
        LocalDate givenStart = wave.labels().plannedStart();
        LocalDate givenEnd = wave.labels().plannedEnd();
        LocalDate given = givenStart != null ? givenStart : givenEnd;
        LocalDate start = shareStart;
        for (Wave need : unfinishedNeeds(wave)) {
            LocalDate ready = later(datesOf(need).start(), datesOf(need).end());
            start = later(start, ready);
            if (given != null && isAfter(ready, given)) {
                String warning = "Wave %d is planned for %s, but needs wave %d, which is planned until %s."
                        .formatted(wave.number(), given, need.number(), ready);
                warn(wave, warning);
                warn(need, warning);
            } else if (given == null && isAfter(need.labels().plannedEnd(), shareStart)) {
                warn(
                        need,
                        "Its plannedEnd puts off wave %d, which needs it, from %s."
                                .formatted(wave.number(), shareStart));
            }
        }
        start = givenStart != null ? givenStart : isAfter(start, givenEnd) ? givenEnd : start;
        LocalDate end = givenEnd != null || shareEnd == null ? givenEnd : later(shareEnd, start);
        LocalDate cutover = project.settings().cutoverDate();
        if (isAfter(later(givenStart, givenEnd), cutover)) {
            warn(wave, "Wave %d is planned until %s, after the cutover on %s.".formatted(wave.number(), end, cutover));
        }
        return new Wave.DateRange(start, end);
    }

    private void warn(Wave wave, String warning) {
        warnings.computeIfAbsent(wave.number(), first -> new ArrayList<>()).add(warning);
    }

    private @Nullable LocalDate dayAt(double[] effortBefore, int level) {
        LocalDate cutover = project.settings().cutoverDate();
        if (cutover == null) {
            return null;
        }
        double total = effortBefore[effortBefore.length - 1];
        long days = Math.max(0, ChronoUnit.DAYS.between(today, cutover));
        return today.plusDays(total == 0 ? 0 : Math.round(days * (effortBefore[level] / total)));
    }

    private List<Wave> unfinishedNeeds(Wave wave) {
        return project.order().dependsOn(wave).stream()
                .map(project::wave)
                .filter(need -> status.stateOf(need) != WaveState.DONE)
                .toList();
    }

    /** What an object of unknown effort is taken to cost: the mean of those that are known. */
    private double usualEffort() {
        return project.catalog()
                .objects()
                .mapToObj(this::effortOf)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .filter(hours -> hours > 0)
                .average()
                .orElse(1);
    }

    private @Nullable Double effortOf(int unit) {
        return project.catalog().unit(unit).volume().effortHours();
    }

    private static @Nullable LocalDate later(@Nullable LocalDate one, @Nullable LocalDate other) {
        return one == null || isAfter(other, one) ? other : one;
    }

    private static boolean isAfter(@Nullable LocalDate day, @Nullable LocalDate bound) {
        return day != null && bound != null && day.isAfter(bound);
    }
}
