package io.waveplan.memory;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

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

    /** What the idle service holds, with the buffers of its connections. */
    private static final long SERVICE = 56 * MIB;

    /** The collector needs the rest to work in. */
    private static final double USABLE_SHARE = 0.85;

    private final long total;
    private final int mostLarge;
    private final Duration patience;
    private final List<Claim> large = new ArrayList<>();
    private long claimed;

    MemoryBudget(long total, int mostLarge, Duration patience) {
        this.total = total;
        this.mostLarge = mostLarge;
        this.patience = patience;
    }

    public static MemoryBudget ofHeap(int mostLarge) {
        long usable = (long) (Runtime.getRuntime().maxMemory() * USABLE_SHARE);
        return new MemoryBudget(Math.max(SMALL, usable - SERVICE), mostLarge, Duration.ofSeconds(30));
    }

    /** The heap, in MiB, whose budget would grant a claim. */
    public static long heapMibFor(long bytes) {
        return (long) Math.ceil((bytes + SMALL + SERVICE) / USABLE_SHARE / MIB);
    }

    public long total() {
        return total;
    }

    public synchronized long claimed() {
        return claimed;
    }

    /** The most that one claim can have. */
    public long mostForOne() {
        return Math.max(SMALL, total - SMALL);
    }

    /**
     * Starts a claim for work that can be put off.
     *
     * @throws Shortage if there is no room
     */
    public synchronized Claim claim(long bytes) {
        Claim claim = new Claim();
        try {
            claim.growTo(bytes);
            return claim;
        } catch (Shortage e) {
            claim.close();
            throw e;
        }
    }

    /**
     * Waits for room for work that knows its size, and holds nothing meanwhile.
     *
     * @throws Shortage if no room comes in time
     */
    public synchronized Claim await(long bytes) {
        requirePossible(bytes);
        waitUntil(() -> claimed + bytes <= total, bytes);
        Claim claim = new Claim();
        claim.resize(bytes);
        return claim;
    }

    private void requirePossible(long bytes) {
        if (bytes > mostForOne()) {
            throw Shortage.forGood(bytes);
        }
    }

    private synchronized void waitUntil(java.util.function.BooleanSupplier room, long bytes) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!room.getAsBoolean()) {
            long left = deadline - System.nanoTime();
            if (left <= 0 || Thread.currentThread().isInterrupted()) {
                throw Shortage.forNow(bytes);
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The memory of one piece of work, until it is closed. */
    public final class Claim implements AutoCloseable {
        private volatile long bytes;

        private Claim() {}

        /**
         * Makes this claim at least so large. It grows by whole MiB, so most calls take no lock.
         *
         * @throws Shortage if the work has to stop, and close this claim
         */
        public void growTo(long wanted) {
            if (wanted > bytes) {
                requirePossible(wanted);
                grow(Math.min(mostForOne(), (wanted + MIB - 1) / MIB * MIB));
            }
        }

        /**
         * Checks that the real heap has room for so much more.
         *
         * @throws Shortage if the work has to stop, and close this claim
         */
        public void requireRoomFor(long more) {
            if (!Heap.hasRoomFor(more)) {
                throw overrun();
            }
        }

        /** The heap is full although the claims fit. That is this work's doing only if no other could have filled it. */
        public Shortage overrun() {
            return bytes >= mostForOne() || bytes == claimed()
                    ? Shortage.forGood(mostForOne() + MIB)
                    : Shortage.forNow(mostForOne());
        }

        @Override
        public void close() {
            synchronized (MemoryBudget.this) {
                resize(0);
                large.remove(this);
                MemoryBudget.this.notifyAll();
            }
        }

        private void grow(long wanted) {
            synchronized (MemoryBudget.this) {
                if (wanted > SMALL && !large.contains(this)) {
                    if (large.size() >= mostLarge) {
                        throw Shortage.forNow(wanted);
                    }
                    large.add(this);
                }
                if (large.indexOf(this) != 0 && !fits(wanted)) {
                    // Twice as much next time, so that the work that is thrown away stays below the work that counts.
                    throw Shortage.forNow(wanted > SMALL && bytes > 0 ? Math.min(mostForOne(), 2 * wanted) : wanted);
                }
                // Booked before it is free, so that no other claim takes the room as it comes.
                resize(wanted);
                waitUntil(() -> claimed <= total, wanted);
            }
        }

        private boolean fits(long wanted) {
            long more = wanted - bytes;
            long ofLarge = large.stream().mapToLong(claim -> claim.bytes).sum();
            return claimed + more <= total && (wanted <= SMALL || ofLarge + more <= mostForOne());
        }

        private void resize(long wanted) {
            claimed += wanted - bytes;
            bytes = wanted;
        }
    }
}
