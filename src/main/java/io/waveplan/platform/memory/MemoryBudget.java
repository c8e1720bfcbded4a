package io.waveplan.platform.memory;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;

/**
 * The part of the heap that work may claim.
 *
 * <p>An input's size is known only once it is read, so a claim grows. Claims that each waited for more could wait for
 * each other for ever. So only the oldest large claim waits; any other gives up what it has, and starts again later.
 * Large claims are few, and leave room for a small one, so small work is never stuck behind them.
 */
public final class MemoryBudget {
    static final long MIB = 1 << 20;

    /** The largest claim that is small: a run of about 40,000 objects. */
    static final long SMALL = 64 * MIB;

    /** A claim above this is a run of over 6,000 objects. Those are few too, so a quick run always finds a worker. */
    static final long QUICK = 16 * MIB;

    /** The requests of one workspace get this part of the budget, so its stalled downloads hold up nobody else. */
    private static final int SHARE_OF_ONE_WORKSPACE = 3;

    /** What the idle service holds, with the buffers of its connections. */
    private static final long IDLE_SERVICE_BYTES = 56 * MIB;

    /** The collector needs the rest to work in. */
    private static final double USABLE_SHARE = 0.85;

    // Estimates go by counts. The real heap shows what counts do not, such as very long names.
    private static final double COLLECT_ABOVE = 0.88;

    /** Below {@link #COLLECT_ABOVE}, so that one forced collection is far from the next. */
    private static final double FULL_ABOVE = 0.80;

    private final long total;
    private final int maxLargeClaims;
    private final Duration maxWait;
    private final List<MemoryClaim> large = new ArrayList<>();
    private final List<MemoryClaim> medium = new ArrayList<>();
    private final Set<MemoryClaim> growing = new HashSet<>();
    private final Map<MemoryClaim, String> workspacesOfRequests = new HashMap<>();
    private final CacheMemory cacheMemory;
    private long claimed;

    MemoryBudget(long total, int maxLargeClaims, Duration maxWait) {
        this.total = total;
        this.maxLargeClaims = maxLargeClaims;
        this.maxWait = maxWait;
        this.cacheMemory = new CacheMemory(total);
    }

    public static MemoryBudget ofHeap(int maxLargeClaims) {
        long usable = (long) (Runtime.getRuntime().maxMemory() * USABLE_SHARE);
        return new MemoryBudget(Math.max(SMALL, usable - IDLE_SERVICE_BYTES), maxLargeClaims, Duration.ofSeconds(30));
    }

    /** The heap, in MiB, whose budget would grant a claim. */
    public static long heapMibFor(long bytes) {
        return (long) Math.ceil((bytes + SMALL + IDLE_SERVICE_BYTES) / USABLE_SHARE / MIB);
    }

    public long total() {
        return total;
    }

    public synchronized long claimed() {
        return claimed;
    }

    /** A cache in the room that nobody has claimed. It takes what a value costs of the heap. */
    public <K, V> BudgetedCache<K, V> cache(ToLongFunction<V> bytes) {
        return new BudgetedCache<>(cacheMemory, bytes);
    }

    /** What the caches hold. */
    public long cached() {
        return cacheMemory.bytes();
    }

    /** The most that one claim can have. */
    public long maxClaimBytes() {
        return Math.max(SMALL, total - SMALL);
    }

    /**
     * Starts a claim for work that can be put off.
     *
     * @throws InsufficientMemoryException if there is no room
     */
    public synchronized MemoryClaim claim(long bytes) {
        MemoryClaim claim = new MemoryClaim();
        try {
            claim.growTo(bytes);
            growing.add(claim);
            return claim;
        } catch (InsufficientMemoryException e) {
            claim.close();
            throw e;
        }
    }

    /**
     * Waits for room for work that knows its size, and holds nothing meanwhile.
     *
     * @throws InsufficientMemoryException if no room comes in time
     */
    public synchronized MemoryClaim await(long bytes, String workspace) {
        requirePossible(bytes);
        long share = Math.max(bytes, total / SHARE_OF_ONE_WORKSPACE);
        waitUntil(() -> claimed + bytes <= total && claimedFor(workspace) + bytes <= share, bytes);
        MemoryClaim claim = new MemoryClaim();
        claim.resize(bytes);
        workspacesOfRequests.put(claim, workspace);
        return claim;
    }

    private long claimedFor(String workspace) {
        return workspacesOfRequests.entrySet().stream()
                .filter(request -> request.getValue().equals(workspace))
                .mapToLong(request -> request.getKey().bytes)
                .sum();
    }

    private void requirePossible(long bytes) {
        if (bytes > maxClaimBytes()) {
            throw InsufficientMemoryException.permanent(bytes);
        }
    }

    private synchronized void waitUntil(BooleanSupplier room, long bytes) {
        long deadline = System.nanoTime() + maxWait.toNanos();
        while (!room.getAsBoolean()) {
            long left = deadline - System.nanoTime();
            if (left <= 0 || Thread.currentThread().isInterrupted()) {
                throw InsufficientMemoryException.temporary(bytes);
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Costs nanoseconds, unless the heap is so crowded that only a collection tells what of it is garbage. */
    private static boolean heapHasRoomFor(long bytes) {
        if (heapShareWith(bytes) <= COLLECT_ABOVE) {
            return true;
        }
        System.gc();
        return heapShareWith(bytes) <= FULL_ABOVE;
    }

    private static double heapShareWith(long bytes) {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory() + bytes) / runtime.maxMemory();
    }

    /** The memory of one piece of work, until it is closed. */
    public final class MemoryClaim implements AutoCloseable {
        private volatile long bytes;

        private MemoryClaim() {}

        /**
         * Makes this claim at least so large. It grows by whole MiB, so most calls take no lock.
         *
         * @throws InsufficientMemoryException if the work has to stop, and close this claim
         */
        public void growTo(long wanted) {
            if (wanted > bytes) {
                requirePossible(wanted);
                grow(Math.min(maxClaimBytes(), (wanted + MIB - 1) / MIB * MIB));
            }
        }

        /**
         * Checks that the real heap has room for so much more.
         *
         * @throws InsufficientMemoryException if the work has to stop, and close this claim
         */
        public void requireRoomFor(long more) {
            if (heapHasRoomFor(more) || (cacheMemory.releaseAll() && heapHasRoomFor(more))) {
                return;
            }
            if (!isMaximalOrAlone()) {
                throw InsufficientMemoryException.temporary(maxClaimBytes());
            }
            awaitOtherGrowingClaims();
            if (!heapHasRoomFor(more)) {
                throw heapExhausted();
            }
        }

        /** The heap is full although the claims fit. That is this work's doing only if no other could have filled it. */
        public InsufficientMemoryException heapExhausted() {
            return !cacheMemory.releaseAll() && isMaximalOrAlone()
                    ? InsufficientMemoryException.permanent(maxClaimBytes() + MIB)
                    : InsufficientMemoryException.temporary(maxClaimBytes());
        }

        @Override
        public void close() {
            synchronized (MemoryBudget.this) {
                resize(0);
                growing.remove(this);
                large.remove(this);
                medium.remove(this);
                workspacesOfRequests.remove(this);
                MemoryBudget.this.notifyAll();
            }
        }

        private boolean isMaximalOrAlone() {
            return bytes >= maxClaimBytes() || bytes == claimed();
        }

        /** A small claim may hold far more than it says. Its work will find the heap full too, and give way. */
        private void awaitOtherGrowingClaims() {
            synchronized (MemoryBudget.this) {
                Set<MemoryClaim> others = new HashSet<>(growing);
                others.remove(this);
                waitUntil(() -> Collections.disjoint(others, growing), bytes);
            }
        }

        private void grow(long wanted) {
            synchronized (MemoryBudget.this) {
                if (wanted > SMALL) {
                    join(large, wanted);
                    medium.remove(this);
                } else if (wanted > QUICK) {
                    join(medium, wanted);
                }
                if (large.indexOf(this) != 0 && !fits(wanted)) {
                    // Twice as much next time, so that the work that is thrown away stays below the work that counts.
                    throw InsufficientMemoryException.temporary(
                            wanted > SMALL && bytes > 0 ? Math.min(maxClaimBytes(), 2 * wanted) : wanted);
                }
                // Booked before it is free, so that no other claim takes the room as it comes.
                resize(wanted);
                waitUntil(() -> claimed <= total, wanted);
            }
        }

        private void join(List<MemoryClaim> sizeClass, long wanted) {
            if (!sizeClass.contains(this)) {
                if (sizeClass.size() >= maxLargeClaims) {
                    throw InsufficientMemoryException.temporary(wanted);
                }
                sizeClass.add(this);
            }
        }

        private boolean fits(long wanted) {
            long more = wanted - bytes;
            long ofLarge = large.stream().mapToLong(claim -> claim.bytes).sum();
            return claimed + more <= total && (wanted <= SMALL || ofLarge + more <= maxClaimBytes());
        }

        private void resize(long wanted) {
            claimed += wanted - bytes;
            bytes = wanted;
            cacheMemory.resize(total - claimed);
        }
    }
}
