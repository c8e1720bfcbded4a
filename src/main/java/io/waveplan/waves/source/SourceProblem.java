package io.waveplan.waves.source;

import io.waveplan.platform.http.ProblemCode;
import org.springframework.http.HttpStatus;

/** The problems of a request that names no estate. Their field tells a missing file from a missing path. */
public enum SourceProblem implements ProblemCode {
    MISSING_INPUT;

    @Override
    public HttpStatus status() {
        return HttpStatus.BAD_REQUEST;
    }
}
