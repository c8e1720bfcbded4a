package io.waveplan.waves;

import io.waveplan.platform.http.ApiException;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.source.SourceRequest;
import io.waveplan.waves.source.UploadedFiles;

/**
 * A request with the files that came with it.
 *
 * @param files the estate, unless the request names one
 * @param planToCheck a plan made elsewhere: no file, or one
 */
public record PlanSubmission(PlanRequest request, UploadedFiles files, UploadedFiles planToCheck) {

    public PlanSubmission(PlanRequest request) {
        this(request, UploadedFiles.NONE, UploadedFiles.NONE);
    }

    /** The estate that it brings or names, or else that of the plan that it repairs. Refuses none, and two. */
    EstateSource source() {
        SourceRequest named = request.source();
        boolean namesAny = !named.equals(SourceRequest.NONE);
        if ((namesAny && !files.isEmpty()) || (named.namesPathOrConnection() && named.estateOf() != null)) {
            throw ApiException.invalidOption(
                    files.isEmpty() ? "estateOf" : "options",
                    "Two estates are given. Give one of files, projectPath, connection and estateOf.");
        }
        if (!files.isEmpty()) {
            return EstateSource.Upload.of(files);
        }
        return namesAny || request.basedOn() == null
                ? named.toSource()
                : new EstateSource.EarlierRun(request.basedOn());
    }
}
