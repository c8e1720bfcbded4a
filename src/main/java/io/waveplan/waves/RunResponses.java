package io.waveplan.waves;

import io.waveplan.analysis.PlanSections;
import io.waveplan.platform.StreamedBody;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Answers for a run in whatever state it is: 202 while it is under way, its problem if it failed, else a result. */
@Component
final class RunResponses {
    private static final String RETRY_AFTER_SECONDS = "1";

    private final WaveService waves;

    RunResponses(WaveService waves) {
        this.waves = waves;
    }

    /** Writes something that is drawn from the stored plan. */
    @FunctionalInterface
    interface PlanView {
        void write(InputStream plan, OutputStream out) throws IOException;
    }

    /** The answer to the request that made the run. */
    CompletableFuture<ResponseEntity<Object>> created(Run queued, Duration wait) {
        if (wait.isZero()) {
            return CompletableFuture.completedFuture(accepted(queued));
        }
        return waves.await(queued.id(), wait)
                .thenApply(run -> of(run, ResponseEntity.created(location(run)), InputStream::transferTo));
    }

    /** Answers with JSON that is copied from the stored plan. */
    ResponseEntity<Object> of(Run run, ResponseEntity.BodyBuilder success, PlanView view) {
        StreamedBody body = out -> {
            try (InputStream plan = waves.openPlan(run)) {
                view.write(plan, out);
            }
        };
        return ifSucceeded(
                run, () -> success.contentType(MediaType.APPLICATION_JSON).body(body));
    }

    /** Answers with something that is worked out from the stored plan. */
    ResponseEntity<Object> of(Run run, Function<PlanSections, ResponseEntity<Object>> answer) {
        return ifSucceeded(run, () -> answer.apply(PlanSections.stored(() -> waves.openPlan(run))));
    }

    private static ResponseEntity<Object> ifSucceeded(Run run, Supplier<ResponseEntity<Object>> answer) {
        if (run.outcome() == null) {
            return accepted(run);
        }
        if (run.outcome() instanceof Run.Failed failed) {
            return failed.problem().response().location(location(run)).body(failed.problem());
        }
        return answer.get();
    }

    private static ResponseEntity<Object> accepted(Run run) {
        return ResponseEntity.accepted()
                .location(location(run))
                .header(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS)
                .contentType(MediaType.APPLICATION_JSON)
                .body(RunSummary.of(run));
    }

    private static URI location(Run run) {
        return URI.create("/waves/" + run.id());
    }
}
