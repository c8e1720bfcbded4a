package io.waveplan.waves.api;

import io.waveplan.platform.http.StreamedBody;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.BuildVersion;
import io.waveplan.report.export.ExportFormat;
import io.waveplan.report.json.PlanSections;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.PlanCache;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.WaitingRequests;
import io.waveplan.waves.store.PlanRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.http.CacheControl;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Answers for a run in whatever state it is: 202 while it is under way, its problem if it failed, else a result. */
@Component
public final class RunResponses {
    private static final String RETRY_AFTER_SECONDS = "1";

    private static final DateTimeFormatter FILE_NAME =
            DateTimeFormatter.ofPattern("'waves_'yyyyMMdd_HHmmss.", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final PlanRunService runs;
    private final PlanCache plans;
    private final WaitingRequests waitingRequests;
    private final MemoryBudget memory;

    RunResponses(PlanRunService runs, PlanCache plans, WaitingRequests waitingRequests, MemoryBudget memory) {
        this.runs = runs;
        this.plans = plans;
        this.waitingRequests = waitingRequests;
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
        return waitingRequests
                .await(queued, wait)
                .thenApply(run -> copied(run, ResponseEntity.created(location(run)), InputStream::transferTo));
    }

    /** The plan's whole JSON. */
    public ResponseEntity<Object> plan(PlanRun run) {
        return copied(run, InputStream::transferTo);
    }

    /** The plan as a file to download. */
    public ResponseEntity<Object> export(PlanRun run, ExportFormat format) {
        return derived(run, (plan, ok) -> {
            String name = FILE_NAME.format(plan.metadata().generatedAt()) + format.extension();
            // Opening a plan claims memory too, and no request may wait for one claim while it holds another.
            PlanView view = format == ExportFormat.HTML ? plans.viewOf(run) : null;
            StreamedBody body = out -> {
                try (var claim = memory.await(
                        MemoryCosts.ofExport(plan.statistics()), run.scope().workspace())) {
                    format.write(plan, () -> Objects.requireNonNull(view), out);
                }
            };
            return ok.contentType(MediaType.parseMediaType(format.mediaType()))
                    .header(
                            HttpHeaders.CONTENT_DISPOSITION,
                            ContentDisposition.attachment()
                                    .filename(name)
                                    .build()
                                    .toString())
                    .body(body);
        });
    }

    /** Answers with JSON that is copied from the stored plan. */
    ResponseEntity<Object> copied(PlanRun run, PlanCopier copier) {
        return copied(run, okWithETag(run), copier);
    }

    /** Answers with something that is worked out from the stored plan, from the start of a successful answer. */
    ResponseEntity<Object> derived(
            PlanRun run, BiFunction<PlanSections, ResponseEntity.BodyBuilder, ResponseEntity<Object>> answer) {
        return ifSucceeded(run, () -> answer.apply(runs.sectionsOf(run), okWithETag(run)));
    }

    /**
     * A 200 that Spring turns into a 304 for a client that has it. The tag is weak, as it stands for the gzipped form
     * too. A client may keep the answer, but asks each time whether it still may see it.
     */
    static ResponseEntity.BodyBuilder okWithETag(String state) {
        return ResponseEntity.ok()
                .eTag("W/\"" + DigestUtils.sha256Hex(state).substring(0, 32) + "\"")
                .cacheControl(CacheControl.noCache().cachePrivate());
    }

    /** A plan never changes, but another version may draw other things from it. */
    private static ResponseEntity.BodyBuilder okWithETag(PlanRun run) {
        return okWithETag(run.id() + BuildVersion.CURRENT);
    }

    private ResponseEntity<Object> copied(PlanRun run, ResponseEntity.BodyBuilder success, PlanCopier copier) {
        StreamedBody body = out -> {
            try (var claim = memory.await(MemoryCosts.STREAM, run.scope().workspace());
                    InputStream plan = runs.openPlan(run)) {
                copier.write(plan, out);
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
