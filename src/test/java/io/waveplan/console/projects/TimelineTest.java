package io.waveplan.console.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.projects.model.ProgressCounts;
import io.waveplan.projects.model.WaveState;
import io.waveplan.projects.view.SizeView;
import io.waveplan.projects.view.WaveView;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineTest {
    private static final LocalDate FIRST = LocalDate.of(2027, 3, 1);

    private final Timeline tenDays = new Timeline(FIRST, FIRST.plusDays(9), FIRST.plusDays(7));

    @Test
    void aBarHoldsBothOfItsDaysAndAnOpenOneReachesToday() {
        WaveView wave = wave(FIRST.plusDays(1), FIRST.plusDays(4), "2027-03-03T23:59:00Z", null);
        assertThat(tenDays.planned(wave)).isEqualTo(new Timeline.TimelineBar("10.00%", "40.00%"));
        assertThat(tenDays.actual(wave)).isEqualTo(new Timeline.TimelineBar("20.00%", "60.00%"));
        assertThat(tenDays.daysLate(wave)).isEqualTo(3);
    }

    @Test
    void aWaveThatEndedOnItsLastDayNeverBecomesLate() {
        assertThat(tenDays.daysLate(wave(FIRST, FIRST.plusDays(1), "2027-03-01T08:00:00Z", "2027-03-02T23:00:00Z")))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 6, 13, 45, 97, 98, 400, 1300, 3000, 2_000_000})
    void anyLengthHasAFewTicks(int days) {
        assertThat(new Timeline(FIRST.plusDays(1), FIRST.plusDays(1L + days), FIRST).ticks())
                .hasSizeBetween(1, 8);
    }

    private static WaveView wave(LocalDate start, LocalDate end, String began, @Nullable String ended) {
        return new WaveView(
                1,
                "One",
                null,
                null,
                WaveState.RUNNING,
                null,
                List.of(),
                start,
                end,
                Instant.parse(began),
                ended == null ? null : Instant.parse(ended),
                List.of(),
                new ProgressCounts(0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
                new SizeView(0, 0, 0, 0, 0),
                0,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null);
    }
}
