package io.waveplan.platform.jobs;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Clock;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/**
 * The queue of background jobs, which db-scheduler keeps in the service's database. A job whose heartbeats stop is
 * offered again, on any replica. Its first worker may still be alive then, so every worker takes a {@link Lease}.
 */
@Component
public final class JobQueue {
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    /** Looked up late, as the scheduler is built from the tasks that {@link #define} makes. */
    private final ObjectProvider<Scheduler> scheduler;

    private final Clock clock;

    /** Does the jobs of one type. */
    public interface JobWorker {
        /** Returns whether the job is finished. If not, it stays in the queue, and holds no thread meanwhile. */
        boolean work(String runId, BooleanSupplier shuttingDown);
    }

    JobQueue(ObjectProvider<Scheduler> scheduler, Clock clock) {
        this.scheduler = scheduler;
        this.clock = clock;
    }

    /** The task that gives a type's jobs to its worker. The scheduler finds it once it is a bean. */
    public Task<Void> define(JobType type, JobWorker worker) {
        return Tasks.custom(TaskDescriptor.of(type.name()))
                .onDeadExecutionRevive()
                .onFailure(
                        (failed, job) -> job.reschedule(failed, clock.instant().plus(AFTER_FAILURE)))
                .execute((instance, context) ->
                        worker.work(instance.getId(), context.getSchedulerState()::isShuttingDown)
                                ? new CompletionHandler.OnCompleteRemove<>()
                                : (unfinished, job) -> job.reschedule(
                                        unfinished, clock.instant().plus(type.resumeAfter())));
    }

    /** Adds a run's job in the caller's transaction. Returns false if it is in the queue already. */
    public boolean enqueue(JobType type, String runId) {
        return scheduler
                .getObject()
                .scheduleIfNotExists(
                        TaskDescriptor.of(type.name()).instance(runId).scheduledTo(clock.instant()));
    }

    /** Starts the jobs that have been committed, without waiting for the next poll. */
    public void pollNow() {
        scheduler.getObject().triggerCheckForDueExecutions();
    }
}
