package io.waveplan.waves.jobs;

import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.Schedules;
import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.waves.PlanSettings;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.RunRepository;
import java.time.Clock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the scheduler the job that plans a run, and the sweep of old runs. */
@Configuration(proxyBeanMethods = false)
final class RunJobs {
    private static final Duration LONGEST_UPLOAD = Duration.ofHours(1);
    private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(10);

    @Bean
    Task<Void> planTask(JobQueue queue, PlanWorker worker) {
        return queue.define(PlanRun.JOB, (runId, shuttingDown) -> worker.work(runId));
    }

    /** Removes the uploads that a crash left unaccepted and, only if a retention is set, the runs that are past it. */
    @Bean
    Task<Void> sweepTask(RunRepository runs, PlanSettings settings, Clock clock) {
        Duration retention = settings.retention();
        Duration interval = retention != null && retention.compareTo(SWEEP_INTERVAL) < 0 ? retention : SWEEP_INTERVAL;
        return Tasks.recurring("sweep", Schedules.fixedDelay(interval)).execute((instance, context) -> {
            runs.deleteUnacceptedBefore(clock.instant().minus(LONGEST_UPLOAD));
            if (retention != null) {
                runs.endedBefore(clock.instant().minus(retention)).forEach(runs::delete);
            }
        });
    }
}
