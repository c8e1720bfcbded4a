package io.waveplan.waves.store;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateCodec;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.waves.MemoryCosts;
import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import it.unimi.dsi.fastutil.io.FastBufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Keeps a run's estate as it was read, before any steering: a line of JSON that says what follows, then the estate. */
@Component
public final class StoredEstates {
    private final RunBlobs blobs;

    StoredEstates(RunBlobs blobs) {
        this.blobs = blobs;
    }

    /** How much there is to hold, which a reader learns before it holds any. */
    public record EstateSize(int units, int edges, long textLength) {
        void countIn(InputLimits limits) {
            limits.check(units, edges);
            limits.meter().willHold(MemoryCosts.ofText(textLength));
        }
    }

    private record EstateHeader(
            String format, List<String> locations, int files, List<String> warnings, EstateSize size) {}

    public void write(PlanRun run, ReadResult reading) throws IOException {
        Estate estate = reading.estate();
        long text = estate.units().stream()
                .mapToLong(unit -> unit.definition().sql().length())
                .sum();
        byte[] preface = JsonMapper.shared()
                .writeValueAsBytes(new EstateHeader(
                        reading.format(),
                        reading.locations(),
                        reading.fileCount(),
                        reading.warnings(),
                        new EstateSize(estate.units().size(), estate.edgeCount(), text)));
        try (DataOutputStream out =
                new DataOutputStream(new FastBufferedOutputStream(blobs.create(run.id(), run.estateBlob())))) {
            out.writeInt(preface.length);
            out.write(preface);
            EstateCodec.write(estate, out);
        }
    }

    public EstateLoader sourceOf(PlanRun run) {
        return (limits, progress) -> read(run, size -> size.countIn(limits));
    }

    public ReadResult read(PlanRun run, Consumer<EstateSize> beforeReading) throws IOException {
        if (!blobs.exists(run.id(), run.estateBlob())) {
            throw new ApiException(Problem.of(
                    HttpStatus.CONFLICT,
                    "estate-not-stored",
                    "The run %s was stored without its estate. Send the input again, with that run as basedOn."
                            .formatted(run.id()),
                    null));
        }
        try (DataInputStream in =
                new DataInputStream(new FastBufferedInputStream(blobs.open(run.id(), run.estateBlob())))) {
            EstateHeader header = JsonMapper.shared().readValue(in.readNBytes(in.readInt()), EstateHeader.class);
            beforeReading.accept(header.size);
            return new ReadResult(EstateCodec.read(in), header.format, header.locations, header.files, header.warnings);
        }
    }
}
