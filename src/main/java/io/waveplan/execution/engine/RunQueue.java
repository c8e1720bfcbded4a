package io.waveplan.execution.engine;

import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import java.time.Instant;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The job of a wave's run. It stays in the queue while the run waits, and holds no thread meanwhile. */
@Configuration(proxyBeanMethods = false)
public final class RunQueue {
    /** One instance for each run, under the run's id. */
    public static final TaskDescriptor<Void> RUN_WAVE = TaskDescriptor.of("run-wave");

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    @Bean
    Task<Void> runWaveTask(WaveRunWorker worker) {
        return Tasks.custom(RUN_WAVE)
                .onDeadExecutionRevive()
                .onFailure((failed, job) -> job.reschedule(failed, Instant.now().plus(AFTER_FAILURE)))
                .execute((instance, context) ->
                        worker.work(instance.getId(), context.getSchedulerState()::isShuttingDown)
                                ? new CompletionHandler.OnCompleteRemove<>()
                                : (resting, job) ->
                                        job.reschedule(resting, Instant.now().plus(BETWEEN_LOOKS)));
    }
}
