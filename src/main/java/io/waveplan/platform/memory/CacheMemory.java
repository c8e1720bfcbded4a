package io.waveplan.platform.memory;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Holds on to the values of all caches, in the part of the budget that nobody has claimed. The longest unused go first. */
final class CacheMemory {
    /** One request may use two values, such as a project and what a filter reads of it. Neither pushes out the other. */
    private static final int USED_TOGETHER = 2;

    private final Map<Object, RetainedValue> retained = new LinkedHashMap<>();
    private final long softLimit;
    private long unclaimed;
    private long bytes;

    private record RetainedValue(Object value, long bytes) {}

    /** A heap that is always full keeps the collector busy, so the values usually get half of it. */
    CacheMemory(long total) {
        this.softLimit = total / 2;
        this.unclaimed = total;
    }

    synchronized long bytes() {
        return bytes;
    }

    synchronized void retain(Object key, Object value, long size) {
        release(key);
        if (size <= unclaimed) {
            retained.put(key, new RetainedValue(value, size));
            bytes += size;
            trim();
        }
    }

    synchronized void release(Object key) {
        RetainedValue released = retained.remove(key);
        bytes -= released == null ? 0 : released.bytes;
    }

    /** Returns whether it held anything. */
    synchronized boolean releaseAll() {
        boolean any = !retained.isEmpty();
        retained.clear();
        bytes = 0;
        return any;
    }

    synchronized void resize(long free) {
        unclaimed = Math.max(0, free);
        trim();
    }

    private void trim() {
        Iterator<RetainedValue> eldest = retained.values().iterator();
        while (bytes > unclaimed || (bytes > softLimit && retained.size() > USED_TOGETHER)) {
            bytes -= eldest.next().bytes;
            eldest.remove();
        }
    }
}
