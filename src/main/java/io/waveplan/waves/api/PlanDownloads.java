package io.waveplan.waves.api;

import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.Query;
import io.waveplan.platform.http.StreamedBody;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.export.ExportFormat;
import io.waveplan.report.json.PlanSections;
import io.waveplan.report.view.PlanView;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.PlanCache;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.store.PlanRun;
import jakarta.servlet.http.HttpServletRequest;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Service;

/** Answers with a plan as a file. */
@Service
public class PlanDownloads {
    private static final DateTimeFormatter FILE_NAME =
            DateTimeFormatter.ofPattern("'waves_'yyyyMMdd_HHmmss.", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final WaveService waves;
    private final RunResponses responses;
    private final PlanCache plans;
    private final MemoryBudget memory;

    PlanDownloads(WaveService waves, RunResponses responses, PlanCache plans, MemoryBudget memory) {
        this.waves = waves;
        this.responses = responses;
        this.plans = plans;
        this.memory = memory;
    }

    /** The plan in the format that the query names. */
    public ResponseEntity<Object> download(Caller caller, String id, HttpServletRequest request) {
        ExportFormat format = new Query(request, "format").required("format", ExportFormat::named, "csv, xlsx or html");
        PlanRun run = waves.get(caller, id);
        return responses.derived(run, (plan, ok) -> download(run, plan, format, ok));
    }

    /** The consolidated JSON. */
    public ResponseEntity<Object> json(Caller caller, String id) {
        return responses.copied(waves.get(caller, id), InputStream::transferTo);
    }

    private ResponseEntity<Object> download(
            PlanRun run, PlanSections plan, ExportFormat format, ResponseEntity.BodyBuilder ok) {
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
                        ContentDisposition.attachment().filename(name).build().toString())
                .body(body);
    }
}
