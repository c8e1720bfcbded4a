package io.waveplan.intake.scripts;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Has workers do tasks in batches. Each task gives what remains to be done, which the caller's thread runs in order. */
final class OrderedTasks {
    private static final int CHARS_PER_BATCH = 32 << 10;
    private static final int CHARS_IN_FLIGHT = 16 * CHARS_PER_BATCH;

    private final Executor workers;
    private final Queue<TaskBatch> inFlight = new ArrayDeque<>();
    private List<Supplier<Runnable>> tasks = new ArrayList<>();
    private long charsWaiting;
    private long charsInFlight;

    private record TaskBatch(CompletableFuture<List<Runnable>> results, long chars) {}

    OrderedTasks(Executor workers) {
        this.workers = workers;
    }

    /** Adds a task, which works on so many characters. */
    void add(int chars, Supplier<Runnable> task) {
        tasks.add(task);
        charsWaiting += chars;
        if (charsWaiting >= CHARS_PER_BATCH) {
            submit();
            while (charsInFlight > CHARS_IN_FLIGHT) {
                collect();
            }
        }
    }

    void finish() {
        submit();
        while (!inFlight.isEmpty()) {
            collect();
        }
    }

    private void submit() {
        List<Supplier<Runnable>> batch = tasks;
        inFlight.add(new TaskBatch(
                CompletableFuture.supplyAsync(
                        () -> batch.stream().map(Supplier::get).toList(), workers),
                charsWaiting));
        charsInFlight += charsWaiting;
        charsWaiting = 0;
        tasks = new ArrayList<>();
    }

    private void collect() {
        TaskBatch batch = inFlight.remove();
        charsInFlight -= batch.chars;
        try {
            batch.results.join().forEach(Runnable::run);
        } catch (CompletionException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        }
    }
}
