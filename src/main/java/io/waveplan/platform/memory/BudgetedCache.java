package io.waveplan.platform.memory;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A cache whose values give way to claims. One that has given way is still found while a request uses it, so it is never
 * in memory twice.
 */
public final class BudgetedCache<K, V> {
    private final Cache<K, V> values = Caffeine.newBuilder().weakValues().build();
    private final CacheMemory memory;
    private final ToLongFunction<V> bytes;

    private record EntryKey(BudgetedCache<?, ?> cache, Object key) {}

    BudgetedCache(CacheMemory memory, ToLongFunction<V> bytes) {
        this.memory = memory;
        this.bytes = bytes;
    }

    public @Nullable V find(K key) {
        V value = values.getIfPresent(key);
        return value == null ? null : markUsed(key, value);
    }

    /** Requests that want the same value at once wait for one load, which makes its own claim. */
    public V get(K key, Supplier<V> loader) {
        return markUsed(key, requireNonNull(values.get(key, absent -> loader.get())));
    }

    /** Keeps a value, or whichever is chosen of the present one and it. */
    public void merge(K key, V value, BinaryOperator<V> choice) {
        markUsed(key, requireNonNull(values.asMap().merge(key, value, choice)));
    }

    public void remove(K key) {
        values.invalidate(key);
        memory.release(new EntryKey(this, key));
    }

    @CanIgnoreReturnValue
    private V markUsed(K key, V value) {
        memory.retain(new EntryKey(this, key), value, bytes.applyAsLong(value));
        return value;
    }
}
