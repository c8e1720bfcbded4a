package io.waveplan.waves.store;

import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.RunMetrics;
import jakarta.servlet.http.Part;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps a set of uploaded files as one blob: their count, then the name, size and bytes of each. */
@Component
public final class StoredUploads {
    public static final String ESTATE = "upload";
    public static final String CHECKED = "check";

    private final RunBlobs blobs;
    private final MemoryBudget memory;
    private final RunMetrics metrics;

    StoredUploads(RunBlobs blobs, MemoryBudget memory, RunMetrics metrics) {
        this.blobs = blobs;
        this.memory = memory;
        this.metrics = metrics;
    }

    public static String describe(List<Part> files) {
        return nameOf(files.get(0)) + (files.size() == 1 ? "" : " and " + (files.size() - 1) + " more");
    }

    /** Stores the files, and on the way adds them to the digest if there is one. */
    public void store(PlanRun run, String name, List<Part> files, @Nullable MessageDigest digest) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        try (var claim = memory.await(MemoryCosts.STREAM, run.scope().workspace());
                OutputStream blob = blobs.create(run.id(), name)) {
            write(files, digest == null ? blob : new DigestOutputStream(blob, digest));
        }
        metrics.uploaded(files.stream().mapToLong(Part::getSize).sum());
    }

    /** Adds to the digest what {@link #store} would. */
    public static void hash(List<Part> files, MessageDigest digest) throws IOException {
        if (!files.isEmpty()) {
            write(files, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
    }

    private static void write(List<Part> files, OutputStream target) throws IOException {
        DataOutputStream out = new DataOutputStream(target);
        out.writeInt(files.size());
        for (Part file : files) {
            out.writeUTF(nameOf(file));
            out.writeLong(file.getSize());
            try (InputStream content = file.getInputStream()) {
                content.transferTo(out);
            }
        }
    }

    public static String nameOf(Part file) {
        return StringUtils.defaultIfBlank(file.getSubmittedFileName(), "upload");
    }

    public Input inputOf(String runId, String blob) {
        return handler -> {
            try (DataInputStream in = new DataInputStream(blobs.open(runId, blob))) {
                for (int left = in.readInt(); left > 0; left--) {
                    String name = in.readUTF();
                    BoundedInputStream content = BoundedInputStream.builder()
                            .setInputStream(in)
                            .setMaxCount(in.readLong())
                            .setPropagateClose(false)
                            .get();
                    handler.handle(InputFile.uploaded(name, content));
                    in.skipNBytes(content.getRemaining());
                }
            }
        };
    }
}
