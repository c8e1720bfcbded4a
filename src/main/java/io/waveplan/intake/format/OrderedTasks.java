package io.waveplan.intake.format;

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
public final class OrderedTasks {
    /** A batch goes to the workers once its tasks weigh this much. */
    public static final int BATCH_WEIGHT = 32 << 10;

    private static final int MOST_WEIGHT_IN_FLIGHT = 16 * BATCH_WEIGHT;

    private final Executor workers;
    private final Queue<TaskBatch> inFlight = new ArrayDeque<>();
    private List<Supplier<Runnable>> tasks = new ArrayList<>();
    private long weightWaiting;
    private long weightInFlight;

    private record TaskBatch(CompletableFuture<List<Runnable>> results, long weight) {}

    public OrderedTasks(Executor workers) {
        this.workers = workers;
    }

    /** Adds a task, whose weight is about the characters that it works on. */
    public void add(int weight, Supplier<Runnable> task) {
        tasks.add(task);
        weightWaiting += weight;
        if (weightWaiting >= BATCH_WEIGHT) {
            submit();
            while (weightInFlight > MOST_WEIGHT_IN_FLIGHT) {
                collect();
            }
        }
    }

    public void finish() {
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
                weightWaiting));
        weightInFlight += weightWaiting;
        weightWaiting = 0;
        tasks = new ArrayList<>();
    }

    private void collect() {
        TaskBatch batch = inFlight.remove();
        weightInFlight -= batch.weight;
        try {
            batch.results.join().forEach(Runnable::run);
        } catch (CompletionException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        }
    }
}
