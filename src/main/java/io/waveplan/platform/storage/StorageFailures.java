package io.waveplan.platform.storage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises the failures of the disk and the database that an operator can mend, in whatever they are wrapped. */
public final class StorageFailures {

    /** The words of SQLite and of the operating system, which PostgreSQL passes on. Java gives no code for them. */
    private static final Pattern NO_ROOM =
            Pattern.compile("SQLITE_FULL|No space left on device|Disk quota exceeded|not enough space on the disk");

    /** PostgreSQL's states for a lost connection, and for a server that is stopping or starting. */
    private static final Pattern NO_CONNECTION = Pattern.compile("08...|57P0.");

    private StorageFailures() {}

    public static boolean isFull(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .filter(cause -> cause instanceof SQLException || cause instanceof IOException)
                .anyMatch(cause ->
                        NO_ROOM.matcher(String.valueOf(cause.getMessage())).find());
    }

    /** Repeats a write for as long as another holds SQLite's lock, unless the thread is interrupted. */
    @CanIgnoreReturnValue
    public static <T> T waitingOutLock(Supplier<T> write) {
        while (true) {
            try {
                return write.get();
            } catch (RuntimeException e) {
                if (Thread.currentThread().isInterrupted() || !isLocked(e)) {
                    throw e;
                }
            }
        }
    }

    public static void waitingOutLock(Runnable write) {
        waitingOutLock(() -> {
            write.run();
            return true;
        });
    }

    /** Whether a write gave up waiting for another's lock on SQLite's file. */
    public static boolean isLocked(Throwable failure) {
        return ExceptionUtils.stream(failure).anyMatch(StorageFailures::isBusy);
    }

    static boolean isBusy(Throwable cause) {
        return cause instanceof SQLException
                && String.valueOf(cause.getMessage()).contains("SQLITE_BUSY");
    }

    public static boolean isUnavailable(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .anyMatch(cause -> cause instanceof SQLTransientConnectionException
                        || isBusy(cause)
                        || (cause instanceof SQLException sql
                                && NO_CONNECTION
                                        .matcher(String.valueOf(sql.getSQLState()))
                                        .matches()));
    }
}
