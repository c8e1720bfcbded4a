package io.waveplan.waves;

import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import java.time.Duration;
import java.time.Instant;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The jobs that db-scheduler runs. It starts one again if its worker stops sending heartbeats. */
@Configuration(proxyBeanMethods = false)
final class RunTasks {
    /** One instance for each run, under the run's id. */
    static final TaskDescriptor<Void> PLAN = TaskDescriptor.of("plan");

    private static final Duration SWEEP_INTERVAL = Duration.ofHours(1);

    @Bean
    Task<Void> planTask(RunWorker worker) {
        return Tasks.oneTime(PLAN)
                .onFailure((failed, operations) ->
                        operations.reschedule(failed, Instant.now().plusSeconds(5)))
                .execute((instance, context) -> worker.work(instance.getId()));
    }

    /** A crash while an upload is stored leaves a run that was never accepted. */
    @Bean
    Task<Void> sweepTask(RunRepository runs) {
        return Tasks.recurring("sweep", Schedules.fixedDelay(SWEEP_INTERVAL))
                .execute((instance, context) ->
                        runs.deleteUnacceptedBefore(Instant.now().minus(SWEEP_INTERVAL)));
    }
}
