package io.waveplan.waves.api;

import io.waveplan.platform.Sha256;
import io.waveplan.platform.http.StreamedBody;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.BuildVersion;
import io.waveplan.report.json.PlanSections;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.store.PlanRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Answers for a run in whatever state it is: 202 while it is under way, its problem if it failed, else a result. */
@Component
final class RunResponses {
    private static final String RETRY_AFTER_SECONDS = "1";

    private final WaveService waves;
    private final MemoryBudget memory;

    RunResponses(WaveService waves, MemoryBudget memory) {
        this.waves = waves;
        this.memory = memory;
    }

    /** Writes something that is drawn from the stored plan. */
    @FunctionalInterface
    interface PlanCopier {
        void write(InputStream plan, OutputStream out) throws IOException;
    }

    /** The answer to the request that made the run. */
    CompletableFuture<ResponseEntity<Object>> created(PlanRun queued, Duration wait) {
        if (wait.isZero()) {
            return CompletableFuture.completedFuture(accepted(queued));
        }
        return waves.await(queued, wait)
                .thenApply(run -> copied(run, ResponseEntity.created(location(run)), InputStream::transferTo));
    }

    /** Answers with JSON that is copied from the stored plan. */
    ResponseEntity<Object> copied(PlanRun run, PlanCopier view) {
        return copied(run, tagged(run), view);
    }

    /** Answers with something that is worked out from the stored plan, from the start of a successful answer. */
    ResponseEntity<Object> derived(
            PlanRun run, BiFunction<PlanSections, ResponseEntity.BodyBuilder, ResponseEntity<Object>> answer) {
        return ifSucceeded(run, () -> answer.apply(waves.sectionsOf(run), tagged(run)));
    }

    /**
     * A 200 that Spring turns into a 304 for a client that has it. The tag is weak, as it stands for the gzipped form
     * too. A client may keep the answer, but asks each time whether it still may see it.
     */
    static ResponseEntity.BodyBuilder tagged(String state) {
        return ResponseEntity.ok()
                .eTag("W/\"" + Sha256.of(state).substring(0, 32) + "\"")
                .cacheControl(CacheControl.noCache().cachePrivate());
    }

    /** A plan never changes, but another version may draw other things from it. */
    private static ResponseEntity.BodyBuilder tagged(PlanRun run) {
        return tagged(run.id() + BuildVersion.CURRENT);
    }

    private ResponseEntity<Object> copied(PlanRun run, ResponseEntity.BodyBuilder success, PlanCopier view) {
        StreamedBody body = out -> {
            try (var claim = memory.await(MemoryCosts.STREAM, run.scope().workspace());
                    InputStream plan = waves.openPlan(run)) {
                view.write(plan, out);
            }
        };
        return ifSucceeded(
                run, () -> success.contentType(MediaType.APPLICATION_JSON).body(body));
    }

    private static ResponseEntity<Object> ifSucceeded(PlanRun run, Supplier<ResponseEntity<Object>> answer) {
        if (run.outcome() == null) {
            return accepted(run);
        }
        if (run.outcome() instanceof PlanRun.Failed failed) {
            return failed.problem().response().location(location(run)).body(failed.problem());
        }
        return answer.get();
    }

    private static ResponseEntity<Object> accepted(PlanRun run) {
        return ResponseEntity.accepted()
                .location(location(run))
                .header(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS)
                .contentType(MediaType.APPLICATION_JSON)
                .body(RunSummary.of(run));
    }

    private static URI location(PlanRun run) {
        return URI.create("/waves/" + run.id());
    }
}
