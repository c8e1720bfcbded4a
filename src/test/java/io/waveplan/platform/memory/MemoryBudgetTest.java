package io.waveplan.platform.memory;

import static io.waveplan.platform.memory.MemoryBudget.MIB;
import static io.waveplan.platform.memory.MemoryBudget.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.waveplan.platform.memory.MemoryBudget.MemoryClaim;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long TOTAL = 400 * MIB;

    private final MemoryBudget budget = new MemoryBudget(TOTAL, 2, Duration.ofMinutes(1));

    @Test
    void theLargestClaimLeavesRoomForSmallOnes() {
        try (MemoryClaim large = budget.claim(budget.maxClaimBytes());
                MemoryClaim first = budget.claim(SMALL / 2);
                MemoryClaim second = budget.await(SMALL / 2, "a")) {
            assertThat(budget.claimed()).isEqualTo(TOTAL);
            assertThat(refusalOf(() -> budget.claim(MIB)).isTemporary()).isTrue();
            assertThat(refusalOf(() -> large.growTo(TOTAL)).isTemporary()).isFalse();
        }
        assertThat(budget.claimed()).isZero();
    }

    @Test
    void theOldestLargeClaimWaitsAndTheYoungerGivesWay() {
        MemoryClaim older = budget.claim(150 * MIB);
        MemoryClaim younger = budget.claim(150 * MIB);

        CompletableFuture<Void> growing = CompletableFuture.runAsync(() -> older.growTo(300 * MIB));
        await().until(() -> budget.claimed() > TOTAL);

        assertThat(refusalOf(() -> younger.growTo(151 * MIB)).isTemporary()).isTrue();
        assertThat(growing).isNotDone();
        younger.close();
        assertThat(growing).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void largeClaimsAreFewEvenWhereThereIsRoom() {
        try (MemoryClaim first = budget.claim(SMALL + 1);
                MemoryClaim second = budget.claim(SMALL + 1);
                MemoryClaim third = budget.claim(SMALL)) {
            assertThat(refusalOf(() -> third.growTo(SMALL + 1)).isTemporary()).isTrue();
        }
    }

    @Test
    void aFullHeapIsBlamedOnlyOnAClaimThatHadItToItself() {
        try (MemoryClaim claim = budget.claim(MIB)) {
            try (MemoryClaim neighbour = budget.claim(MIB)) {
                assertThat(claim.heapExhausted().isTemporary()).isTrue();
            }
            assertThat(claim.heapExhausted().isTemporary()).isFalse();
        }
    }

    @Test
    void theLargestClaimIsNotBlamedWhileASmallOneMayHaveFilledTheHeap() {
        MemoryBudget impatient = new MemoryBudget(TOTAL, 2, Duration.ZERO);
        long tooMuch = Runtime.getRuntime().maxMemory();

        try (MemoryClaim largest = impatient.claim(impatient.maxClaimBytes());
                MemoryClaim download = impatient.await(MIB, "a")) {
            try (MemoryClaim small = impatient.claim(MIB)) {
                assertThat(refusalOf(() -> largest.requireRoomFor(tooMuch)).isTemporary())
                        .isTrue();
            }
            assertThat(refusalOf(() -> largest.requireRoomFor(tooMuch)).isTemporary())
                    .isFalse();
        }
    }

    @Test
    void mediumClaimsLeaveWorkersForQuickOnes() {
        try (MemoryClaim first = budget.claim(SMALL);
                MemoryClaim second = budget.claim(SMALL);
                MemoryClaim quick = budget.claim(MemoryBudget.QUICK)) {
            assertThat(refusalOf(() -> quick.growTo(MemoryBudget.QUICK + 1)).isTemporary())
                    .isTrue();
        }
    }

    @Test
    void theRequestsOfOneWorkspaceLeaveRoomForOthers() {
        MemoryBudget impatient = new MemoryBudget(TOTAL, 2, Duration.ofMillis(1));
        try (MemoryClaim stalled = impatient.await(TOTAL / 3, "a");
                MemoryClaim other = impatient.await(MIB, "b")) {
            assertThat(refusalOf(() -> impatient.await(MIB, "a")).isTemporary()).isTrue();
        }
    }

    @Test
    void waitingEnds() {
        MemoryBudget impatient = new MemoryBudget(SMALL, 1, Duration.ofMillis(1));
        try (MemoryClaim all = impatient.claim(SMALL)) {
            assertThat(refusalOf(() -> impatient.await(MIB, "a")).isTemporary()).isTrue();
        }
    }

    private static InsufficientMemoryException refusalOf(Runnable work) {
        return catchThrowableOfType(InsufficientMemoryException.class, work::run);
    }
}
