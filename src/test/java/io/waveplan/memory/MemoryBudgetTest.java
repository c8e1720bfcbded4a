package io.waveplan.memory;

import static io.waveplan.memory.MemoryBudget.MIB;
import static io.waveplan.memory.MemoryBudget.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.waveplan.memory.MemoryBudget.Claim;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long TOTAL = 400 * MIB;

    private final MemoryBudget budget = new MemoryBudget(TOTAL, 2, Duration.ofMinutes(1));

    @Test
    void theLargestClaimLeavesRoomForSmallOnes() {
        try (Claim large = budget.claim(budget.mostForOne());
                Claim first = budget.claim(SMALL / 2);
                Claim second = budget.await(SMALL / 2, "a")) {
            assertThat(budget.claimed()).isEqualTo(TOTAL);
            assertThat(shortageOf(() -> budget.claim(MIB)).isPassing()).isTrue();
            assertThat(shortageOf(() -> large.growTo(TOTAL)).isPassing()).isFalse();
        }
        assertThat(budget.claimed()).isZero();
    }

    @Test
    void theOldestLargeClaimWaitsAndTheYoungerGivesWay() {
        Claim older = budget.claim(150 * MIB);
        Claim younger = budget.claim(150 * MIB);

        CompletableFuture<Void> growing = CompletableFuture.runAsync(() -> older.growTo(300 * MIB));
        await().until(() -> budget.claimed() > TOTAL);

        assertThat(shortageOf(() -> younger.growTo(151 * MIB)).isPassing()).isTrue();
        assertThat(growing).isNotDone();
        younger.close();
        assertThat(growing).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void largeClaimsAreFewEvenWhereThereIsRoom() {
        try (Claim first = budget.claim(SMALL + 1);
                Claim second = budget.claim(SMALL + 1);
                Claim third = budget.claim(SMALL)) {
            assertThat(shortageOf(() -> third.growTo(SMALL + 1)).isPassing()).isTrue();
        }
    }

    @Test
    void aFullHeapIsBlamedOnlyOnAClaimThatHadItToItself() {
        try (Claim claim = budget.claim(MIB)) {
            try (Claim neighbour = budget.claim(MIB)) {
                assertThat(claim.overrun().isPassing()).isTrue();
            }
            assertThat(claim.overrun().isPassing()).isFalse();
        }
    }

    @Test
    void theLargestClaimIsNotBlamedWhileASmallOneMayHaveFilledTheHeap() {
        MemoryBudget impatient = new MemoryBudget(TOTAL, 2, Duration.ZERO);
        long tooMuch = Runtime.getRuntime().maxMemory();

        try (Claim largest = impatient.claim(impatient.mostForOne());
                Claim download = impatient.await(MIB, "a")) {
            try (Claim small = impatient.claim(MIB)) {
                assertThat(shortageOf(() -> largest.requireRoomFor(tooMuch)).isPassing())
                        .isTrue();
            }
            assertThat(shortageOf(() -> largest.requireRoomFor(tooMuch)).isPassing())
                    .isFalse();
        }
    }

    @Test
    void mediumClaimsLeaveWorkersForQuickOnes() {
        try (Claim first = budget.claim(SMALL);
                Claim second = budget.claim(SMALL);
                Claim quick = budget.claim(MemoryBudget.QUICK)) {
            assertThat(shortageOf(() -> quick.growTo(MemoryBudget.QUICK + 1)).isPassing())
                    .isTrue();
        }
    }

    @Test
    void theRequestsOfOneWorkspaceLeaveRoomForOthers() {
        MemoryBudget impatient = new MemoryBudget(TOTAL, 2, Duration.ofMillis(1));
        try (Claim stalled = impatient.await(TOTAL / 3, "a");
                Claim other = impatient.await(MIB, "b")) {
            assertThat(shortageOf(() -> impatient.await(MIB, "a")).isPassing()).isTrue();
        }
    }

    @Test
    void waitingEnds() {
        MemoryBudget impatient = new MemoryBudget(SMALL, 1, Duration.ofMillis(1));
        try (Claim all = impatient.claim(SMALL)) {
            assertThat(shortageOf(() -> impatient.await(MIB, "a")).isPassing()).isTrue();
        }
    }

    private static Shortage shortageOf(Runnable work) {
        return catchThrowableOfType(Shortage.class, work::run);
    }
}
