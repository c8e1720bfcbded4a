package io.waveplan.database;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps connections open between the tasks of one run, as a login can take seconds and is often audited. A connection is
 * kept only if its work succeeded and its session is as a new one's.
 */
public final class ConnectionPool implements AutoCloseable {
    /** A server or firewall may have dropped one that was idle for longer. On BigQuery, asking is a job of its own. */
    private static final Duration TRUSTED_IDLE = Duration.ofMillis(500);

    private final Map<String, Deque<IdleConnection>> idle = new HashMap<>();
    private boolean closed;

    private record IdleConnection(DatabaseConnection connection, long since) {}

    /** One that closes each connection after its work. */
    public static ConnectionPool none() {
        ConnectionPool pool = new ConnectionPool();
        pool.close();
        return pool;
    }

    /** Gives the work a connection of that name, which nobody else has meanwhile. */
    public <T> T use(String name, Supplier<DatabaseConnection> open, Function<DatabaseConnection, T> work) {
        DatabaseConnection connection = borrow(name, open);
        boolean kept = false;
        try {
            T result = work.apply(connection);
            kept = !isClosed() && connection.release() && keep(name, connection);
            return result;
        } finally {
            if (!kept) {
                connection.close();
            }
        }
    }

    /** Closes the idle connections now, and the others when their work ends. */
    @Override
    public void close() {
        List<IdleConnection> left;
        synchronized (this) {
            closed = true;
            left = idle.values().stream().flatMap(Deque::stream).toList();
            idle.clear();
        }
        left.forEach(each -> each.connection().closeInBackground());
    }

    private DatabaseConnection borrow(String name, Supplier<DatabaseConnection> open) {
        for (IdleConnection next = take(name); next != null; next = take(name)) {
            DatabaseConnection connection = next.connection();
            connection.takeOver();
            if (System.nanoTime() - next.since() < TRUSTED_IDLE.toNanos() || connection.isValid()) {
                return connection;
            }
            connection.closeInBackground();
        }
        return open.get();
    }

    private synchronized @Nullable IdleConnection take(String name) {
        return idle.getOrDefault(name, new ArrayDeque<>()).pollFirst();
    }

    private synchronized boolean keep(String name, DatabaseConnection connection) {
        if (!closed) {
            idle.computeIfAbsent(name, first -> new ArrayDeque<>())
                    .addFirst(new IdleConnection(connection, System.nanoTime()));
        }
        return !closed;
    }

    private synchronized boolean isClosed() {
        return closed;
    }
}
