package io.waveplan.platform.memory;

import static io.waveplan.platform.memory.MemoryBudget.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.platform.memory.MemoryBudget.MemoryClaim;
import java.lang.ref.WeakReference;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BudgetedCacheTest {
    private final MemoryBudget budget = new MemoryBudget(400 * MIB, 2, Duration.ZERO);
    private final BudgetedCache<String, Value> projects = budget.cache(value -> value.mib * MIB);
    private final BudgetedCache<String, Value> plans = budget.cache(value -> value.mib * MIB);

    private record Value(int mib) {}

    @Test
    void theLongestUnusedOfAllCachesGivesWayToAClaim() {
        projects.get("a", () -> new Value(100));
        WeakReference<Value> unused = new WeakReference<>(plans.get("a", () -> new Value(90)));
        assertThat(projects.find("a")).isNotNull();

        try (MemoryClaim claim = budget.claim(200 * MIB)) {
            assertThat(budget.cached()).isEqualTo(190 * MIB);
            claim.growTo(250 * MIB);
            assertThat(budget.cached()).isEqualTo(100 * MIB);
        }

        await().until(() -> {
            System.gc();
            return unused.get() == null;
        });
        assertThat(plans.find("a")).isNull();
        assertThat(projects.find("a")).isNotNull();
    }

    @Test
    @SuppressWarnings("try") // The claim only has to be held.
    void aValueInUseIsFoundWithoutRoomAndKeptOnceThereIsSome() {
        Value inUse = projects.get("a", () -> new Value(150));

        try (MemoryClaim claim = budget.claim(300 * MIB)) {
            assertThat(projects.get("a", () -> new Value(1))).isSameAs(inUse);
            assertThat(budget.cached()).isZero();
        }

        assertThat(projects.find("a")).isSameAs(inUse);
        assertThat(budget.cached()).isEqualTo(150 * MIB);
    }

    @Test
    void onlyTheLastTwoMayTakeMoreThanHalf() {
        projects.get("small", () -> new Value(1));
        projects.get("large", () -> new Value(300));
        plans.get("small", () -> new Value(2));

        assertThat(budget.cached()).isEqualTo(302 * MIB);
    }

    @Test
    void aFullHeapIsBlamedOnTheCachesFirst() {
        projects.get("a", () -> new Value(1));

        try (MemoryClaim claim = budget.claim(MIB)) {
            assertThat(claim.heapExhausted().isTemporary()).isTrue();
            assertThat(claim.heapExhausted().isTemporary()).isFalse();
        }
    }
}
