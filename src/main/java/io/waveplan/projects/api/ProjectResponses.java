package io.waveplan.projects.api;

import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.WithETag;
import java.net.URI;
import org.springframework.http.ResponseEntity;

/** Answers that carry the project's ETag. */
public final class ProjectResponses {

    private ProjectResponses() {}

    public static <T> ResponseEntity<T> ok(WithETag<T> answer) {
        return ResponseEntity.ok().eTag(answer.etag()).body(answer.body());
    }

    /** A dry run has made nothing, so it is a 200. */
    static <T> ResponseEntity<T> created(ProjectCall call, String location, WithETag<T> answer) {
        return call.dryRun()
                ? ok(answer)
                : ResponseEntity.created(URI.create(location))
                        .eTag(answer.etag())
                        .body(answer.body());
    }
}
