package io.waveplan.waves.source;

import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.platform.http.ApiException;
import io.waveplan.waves.store.StoredUploads;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The files of a multipart request. They can be read again and again, until the request ends. */
public record UploadedFiles(List<Part> files) implements Input {
    public static final String FIELD = "registry";

    /** Picks the files among a form's parts. */
    public static UploadedFiles among(Collection<Part> parts) {
        List<Part> files = named(FIELD, parts);
        if (files.isEmpty()) {
            throw ApiException.badField(
                    "missing-input", FIELD, "The form has no file. Add one or more file parts named 'registry'.");
        }
        return new UploadedFiles(files);
    }

    /** A browser sends an empty part for a file field that was left blank. */
    public static List<Part> named(String field, Collection<Part> parts) {
        return parts.stream()
                .filter(part -> part.getName().equals(field))
                .filter(part -> part.getSize() > 0 || !StringUtils.isEmpty(part.getSubmittedFileName()))
                .toList();
    }

    public String describe() {
        return StoredUploads.describe(files);
    }

    @Override
    public void forEachFile(FileHandler handler) throws IOException {
        for (Part file : files) {
            try (InputStream content = file.getInputStream()) {
                handler.handle(InputFile.uploaded(StoredUploads.nameOf(file), content));
            }
        }
    }
}
