package io.waveplan.waves.store;

import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.waves.source.UploadedFiles;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps a set of uploaded files as one blob: their count, then the name, size and bytes of each. */
@Component
public final class StoredUploads {
    public static final String ESTATE = "upload";
    public static final String PLAN_TO_CHECK = "check";

    private final RunBlobs blobs;

    StoredUploads(RunBlobs blobs) {
        this.blobs = blobs;
    }

    /** Stores the files, and on the way adds them to the digest if there is one. */
    public void store(String runId, String blob, UploadedFiles files, @Nullable MessageDigest digest)
            throws IOException {
        try (OutputStream out = blobs.create(runId, blob)) {
            write(files, digest == null ? out : new DigestOutputStream(out, digest));
        }
    }

    /** Adds to the digest what {@link #store} would, unless there is no file to store. */
    public static void hash(UploadedFiles files, MessageDigest digest) throws IOException {
        if (!files.isEmpty()) {
            write(files, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
    }

    public Input open(String runId, String blob) {
        return new StoredFiles(blobs, runId, blob);
    }

    private static void write(UploadedFiles upload, OutputStream target) throws IOException {
        DataOutputStream out = new DataOutputStream(target);
        out.writeInt(upload.files().size());
        for (UploadedFiles.UploadedFile file : upload.files()) {
            out.writeUTF(file.name());
            out.writeLong(file.size());
            try (InputStream content = file.content().getInputStream()) {
                content.transferTo(out);
            }
        }
    }

    /** A record, so that two readings of one run are equal. */
    private record StoredFiles(RunBlobs blobs, String runId, String blob) implements Input {
        @Override
        public void forEachFile(FileHandler handler) throws IOException {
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
        }
    }
}
