package io.waveplan.waves.jobs;

import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import io.waveplan.platform.ServiceSettings;
import io.waveplan.waves.store.RunRepository;
import java.time.Duration;
import java.time.Instant;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The jobs that db-scheduler runs. It starts one again, on any replica, if its worker stops sending heartbeats. */
@Configuration(proxyBeanMethods = false)
public final class RunJobs {
    /** One instance for each run, under the run's id. */
    public static final TaskDescriptor<Void> PLAN = TaskDescriptor.of("plan");

    private static final Duration AFTER_PUTTING_OFF = Duration.ofMillis(500);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration LONGEST_UPLOAD = Duration.ofHours(1);
    private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(10);

    @Bean
    Task<Void> planTask(PlanWorker worker) {
        return Tasks.custom(PLAN)
                .onDeadExecutionRevive()
                .onFailure((failed, job) -> job.reschedule(failed, Instant.now().plus(AFTER_FAILURE)))
                .execute((instance, context) -> worker.work(instance.getId())
                        ? new CompletionHandler.OnCompleteRemove<>()
                        : (putOff, job) -> job.reschedule(putOff, Instant.now().plus(AFTER_PUTTING_OFF)));
    }

    /** Removes the uploads that a crash left unaccepted and, only if a retention is set, the runs that are past it. */
    @Bean
    Task<Void> sweepTask(RunRepository runs, ServiceSettings settings) {
        Duration retention = settings.retention();
        Duration interval = retention != null && retention.compareTo(SWEEP_INTERVAL) < 0 ? retention : SWEEP_INTERVAL;
        return Tasks.recurring("sweep", Schedules.fixedDelay(interval)).execute((instance, context) -> {
            runs.deleteUnacceptedBefore(Instant.now().minus(LONGEST_UPLOAD));
            if (retention != null) {
                runs.endedBefore(Instant.now().minus(retention)).forEach(runs::delete);
            }
        });
    }
}
