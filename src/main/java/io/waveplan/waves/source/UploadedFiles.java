package io.waveplan.waves.source;

import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.CommonProblem;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.springframework.core.io.InputStreamSource;
import org.springframework.web.multipart.MultipartHttpServletRequest;

/** The files of a request. They can be read again and again, until the request ends. */
public record UploadedFiles(List<UploadedFile> files) implements Input {
    public static final String FIELD = "registry";
    public static final UploadedFiles NONE = new UploadedFiles(List.of());

    public record UploadedFile(String name, long size, InputStreamSource content) {}

    /** Only now is a form's upload received, so a request can be refused before. */
    public static Collection<Part> receive(MultipartHttpServletRequest form) throws IOException, ServletException {
        // This call turns the server's errors into Spring's.
        form.getMultiFileMap();
        return form.getParts();
    }

    /** The estate's files among a form's parts. Refuses a form that has none. */
    public static UploadedFiles among(Collection<Part> parts) {
        UploadedFiles files = named(FIELD, parts);
        if (files.isEmpty()) {
            throw ApiException.ofField(
                    CommonProblem.MISSING_INPUT,
                    FIELD,
                    "The form has no file. Add one or more file parts named 'registry'.");
        }
        return files;
    }

    /** The files of one field, without the empty part that a browser sends for a field that was left blank. */
    public static UploadedFiles named(String field, Collection<Part> parts) {
        return new UploadedFiles(parts.stream()
                .filter(part -> part.getName().equals(field))
                .filter(part -> part.getSize() > 0 || !StringUtils.isEmpty(part.getSubmittedFileName()))
                .map(part -> new UploadedFile(
                        StringUtils.defaultIfBlank(part.getSubmittedFileName(), "upload"),
                        part.getSize(),
                        part::getInputStream))
                .toList());
    }

    public boolean isEmpty() {
        return files.isEmpty();
    }

    public long bytes() {
        return files.stream().mapToLong(UploadedFile::size).sum();
    }

    String describe() {
        return files.get(0).name + (files.size() == 1 ? "" : " and " + (files.size() - 1) + " more");
    }

    @Override
    public void forEachFile(FileHandler handler) throws IOException {
        for (UploadedFile file : files) {
            try (InputStream content = file.content.getInputStream()) {
                handler.handle(InputFile.uploaded(file.name, content));
            }
        }
    }
}
