package io.waveplan.console.plans;

import io.waveplan.waves.source.UploadedFiles;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;

/** The sample estate in the jar, as if it had been uploaded. */
final class SampleEstatePart implements Part {
    private final Resource file = new ClassPathResource("examples/retail/registry.jsonl");

    @Override
    public InputStream getInputStream() throws IOException {
        return file.getInputStream();
    }

    @Override
    public String getContentType() {
        return "application/jsonl";
    }

    @Override
    public String getName() {
        return UploadedFiles.FIELD;
    }

    @Override
    public String getSubmittedFileName() {
        return "retail-sample.jsonl";
    }

    @Override
    public long getSize() {
        return Uncheck.getAsLong(file::contentLength);
    }

    @Override
    public void write(String fileName) throws IOException {
        try (InputStream content = getInputStream()) {
            Files.copy(content, Path.of(fileName));
        }
    }

    @Override
    public void delete() {
        // It has no temporary file.
    }

    @Override
    public @Nullable String getHeader(String name) {
        return null;
    }

    @Override
    public Collection<String> getHeaders(String name) {
        return List.of();
    }

    @Override
    public Collection<String> getHeaderNames() {
        return List.of();
    }
}
