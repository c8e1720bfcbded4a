package io.waveplan.projects;

import java.net.URI;
import org.springframework.http.ResponseEntity;

/** An answer about a project, and the ETag that the project has after the call. */
public record WithETag<T>(T body, String etag) {

    public ResponseEntity<T> ok() {
        return ResponseEntity.ok().eTag(etag).body(body);
    }

    /** A dry run has made nothing, so it is a 200. */
    public ResponseEntity<T> created(ProjectCall call, String location) {
        return call.dryRun()
                ? ok()
                : ResponseEntity.created(URI.create(location)).eTag(etag).body(body);
    }
}
