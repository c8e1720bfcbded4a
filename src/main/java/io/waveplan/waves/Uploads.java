package io.waveplan.waves;

import io.waveplan.intake.Input;
import io.waveplan.intake.InputFile;
import jakarta.servlet.http.Part;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Keeps a run's uploaded files as one blob: their count, then the name, size and bytes of each. */
@Component
final class Uploads {
    private static final String BLOB = "upload";

    private final BlobStore blobs;

    Uploads(BlobStore blobs) {
        this.blobs = blobs;
    }

    static String nameOf(Part file) {
        return StringUtils.defaultIfBlank(file.getSubmittedFileName(), "upload");
    }

    void store(String runId, List<Part> files) throws IOException {
        try (DataOutputStream out = new DataOutputStream(blobs.create(runId, BLOB))) {
            out.writeInt(files.size());
            for (Part file : files) {
                out.writeUTF(nameOf(file));
                out.writeLong(file.getSize());
                try (InputStream content = file.getInputStream()) {
                    content.transferTo(out);
                }
            }
        }
    }

    Input inputOf(String runId) {
        return handler -> {
            try (DataInputStream in = new DataInputStream(blobs.open(runId, BLOB))) {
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
