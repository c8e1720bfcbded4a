package io.waveplan.waves.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.platform.http.StrictQuery;
import io.waveplan.platform.http.StrictQuery.Expected;
import io.waveplan.report.BuildVersion;
import io.waveplan.report.export.ExportFormat;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.waves.PlanQueryService;
import io.waveplan.waves.PlanRunService;
import io.waveplan.waves.WaitingRequests;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRun.PlanRunStatus;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOBiConsumer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.CacheControl;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers for a run in whatever state it is: 202 while it is under way, its problem if it failed, else a result. */
@RestControllerAdvice
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class RunResponses {
    private static final String RETRY_AFTER_SECONDS = "1";

    private static final DateTimeFormatter FILE_NAME =
            DateTimeFormatter.ofPattern("'waves_'yyyyMMdd_HHmmss.", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final PlanRunService runs;
    private final PlanQueryService plans;
    private final WaitingRequests waitingRequests;

    RunResponses(PlanRunService runs, PlanQueryService plans, WaitingRequests waitingRequests) {
        this.runs = runs;
        this.plans = plans;
        this.waitingRequests = waitingRequests;
    }

    /** Ends a request for the plan of a run that has none. It is no fault, so it has no stack trace. */
    private static final class NoPlanException extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final transient PlanRun run;

        NoPlanException(PlanRun run) {
            super(null, null, false, false);
            this.run = run;
        }
    }

    /** The answer to the request that made the run. */
    CompletableFuture<ResponseEntity<Object>> created(PlanRun queued, Duration wait) {
        if (wait.isZero()) {
            return CompletableFuture.completedFuture(withoutPlan(queued));
        }
        return waitingRequests
                .await(queued, wait)
                .thenApply(run -> run.status() == PlanRunStatus.SUCCEEDED
                        ? ResponseEntity.created(location(run))
                                .contentType(MediaType.APPLICATION_JSON)
                                .body(plans.copy(run, InputStream::transferTo))
                        : withoutPlan(run));
    }

    /** The plan's whole JSON. */
    public ResponseEntity<Object> plan(PlanRun run) {
        return copied(run, InputStream::transferTo);
    }

    /** The plan as a file to download. */
    public ResponseEntity<Object> export(PlanRun run, ExportFormat format) {
        ResponseEntity.BodyBuilder ok = ok(run);
        PlanSections plan = runs.sectionsOf(run);
        String name = FILE_NAME.format(plan.metadata().generatedAt()) + format.extension();
        return ok.contentType(MediaType.parseMediaType(format.mediaType()))
                .headers(headers -> headers.setContentDisposition(
                        ContentDisposition.attachment().filename(name).build()))
                .body(plans.export(run, plan, format));
    }

    /** Answers with JSON that is copied from the stored plan. */
    ResponseEntity<Object> copied(PlanRun run, IOBiConsumer<InputStream, OutputStream> copier) {
        return ok(run).body(plans.copy(run, copier));
    }

    /**
     * The start of a JSON answer that is worked out from a run's plan. For a run without one it ends the request instead. A
     * plan never changes, but another version may draw other things from it.
     */
    static ResponseEntity.BodyBuilder ok(PlanRun run) {
        if (run.status() != PlanRunStatus.SUCCEEDED) {
            throw new NoPlanException(run);
        }
        return okWithETag(run.id() + BuildVersion.CURRENT).contentType(MediaType.APPLICATION_JSON);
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

    @ExceptionHandler
    ResponseEntity<Object> answer(NoPlanException e) {
        return withoutPlan(e.run);
    }

    private static ResponseEntity<Object> withoutPlan(PlanRun run) {
        if (run.outcome() instanceof PlanRun.Failed failed) {
            return failed.problem().response().location(location(run)).body(failed.problem());
        }

        return ResponseEntity.accepted()
                .location(location(run))
                .header(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS)
                .contentType(MediaType.APPLICATION_JSON)
                .body(RunSummary.of(run));
    }

    private static URI location(PlanRun run) {
        return URI.create("/waves/" + run.id());
    }

    @StrictQuery
    public record ExportQuery(
            @Parameter(
                    required = true,
                    description = "The kind of file, in any letter case.",
                    example = "xlsx",
                    schema =
                            @Schema(
                                    type = "string",
                                    allowableValues = {"csv", "xlsx", "html"}))
            @Expected("csv, xlsx or html")
            ExportFormat format) {}
}
