package io.waveplan.waves.store;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateCodec;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.TextSummary;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.ReportJson;
import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import it.unimi.dsi.fastutil.io.FastBufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps what a run makes: the plan's JSON, and the estate as it was read, before any steering. Each attempt writes blobs
 * of its own, so a worker that was wrongly taken for dead can't spoil another's.
 */
@Component
public final class RunResults {
    private final RunRepository runs;
    private final RunBlobs blobs;
    private final TransactionTemplate transaction;

    RunResults(RunRepository runs, RunBlobs blobs, TransactionTemplate transaction) {
        this.runs = runs;
        this.blobs = blobs;
        this.transaction = transaction;
    }

    /** How much there is to hold, which a reader learns before it holds any. */
    public record EstateSize(int units, int edges, long textLength) {}

    /** The JSON that comes before a stored estate. */
    private record EstateHeader(
            String format,
            List<String> locations,
            int files,
            List<String> warnings,
            EstateSize size,
            @Nullable TextSummary text) {}

    public void write(PlanRun run, ReadResult input, PlanReport report) throws IOException {
        // Writing the plan keeps one core busy.
        CompletableFuture<Void> estate = CompletableFuture.runAsync(() -> Uncheck.run(() -> writeEstate(run, input)));
        try (OutputStream out = blobs.create(run.id(), planBlob(run))) {
            ReportJson.write(report, out);
        } finally {
            estate.join();
        }
    }

    /**
     * Ends a run with this attempt's results, and drops all its other blobs. If the run has been deleted or taken over, it
     * drops this attempt's instead.
     *
     * @param ifEnded runs just before the end is committed
     */
    public void commit(PlanRun run, PlanRun.RunOutcome outcome, Runnable ifEnded) {
        if (outcome instanceof PlanRun.Failed) {
            // On a full disk, this makes the room to say so.
            delete(run);
        }
        transaction.executeWithoutResult(status -> {
            if (runs.end(run, outcome)) {
                blobs.deleteAllBut(run.id(), planBlob(run), estateBlob(run));
                ifEnded.run();
            } else {
                delete(run);
            }
        });
    }

    public InputStream openPlan(PlanRun run) throws IOException {
        return blobs.open(run.id(), planBlob(run));
    }

    public boolean hasEstate(PlanRun run) {
        return blobs.exists(run.id(), estateBlob(run));
    }

    public ReadResult readEstate(PlanRun run, Consumer<EstateSize> beforeReading) throws IOException {

        try (DataInputStream in =
                new DataInputStream(new FastBufferedInputStream(blobs.open(run.id(), estateBlob(run))))) {
            EstateHeader header = JsonMapper.shared().readValue(in.readNBytes(in.readInt()), EstateHeader.class);
            beforeReading.accept(header.size);
            return new ReadResult(EstateCodec.read(in), header.format, header.locations, header.files, header.warnings)
                    .with(header.text == null ? TextSummary.NONE : header.text);
        }
    }

    private void writeEstate(PlanRun run, ReadResult reading) throws IOException {
        Estate estate = reading.estate();
        long text = estate.units().stream()
                .mapToLong(unit -> unit.definition().sql().length())
                .sum();
        byte[] header = JsonMapper.shared()
                .writeValueAsBytes(new EstateHeader(
                        reading.format(),
                        reading.locations(),
                        reading.fileCount(),
                        reading.warnings(),
                        new EstateSize(estate.units().size(), estate.edgeCount(), text),
                        reading.text()));
        try (DataOutputStream out =
                new DataOutputStream(new FastBufferedOutputStream(blobs.create(run.id(), estateBlob(run))))) {
            out.writeInt(header.length);
            out.write(header);
            EstateCodec.write(estate, out);
        }
    }

    private void delete(PlanRun run) {
        blobs.delete(run.id(), planBlob(run));
        blobs.delete(run.id(), estateBlob(run));
    }

    private static String planBlob(PlanRun run) {
        return "plan-" + run.attempts().started();
    }

    private static String estateBlob(PlanRun run) {
        return "estate-" + run.attempts().started();
    }
}
