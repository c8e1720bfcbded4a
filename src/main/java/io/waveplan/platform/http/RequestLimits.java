package io.waveplan.platform.http;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/** The most that a request may hold. The defaults are in application.yaml. */
@ConfigurationProperties("waveplan.limits")
public record RequestLimits(DataSize uploadSize, DataSize requestSize) {

    /** Refuses a JSON body, or a form's fields, that are too large. Unlike files, they are held in memory whole. */
    public void checkRequestSize(long bytes) {
        if (bytes > requestSize.toBytes()) {
            throw ApiException.of(
                    CommonProblem.CONTENT_TOO_LARGE,
                    "The JSON or the form's fields are over %d bytes (waveplan.limits.request-size). Send an estate as a file part named 'registry'.",
                    requestSize.toBytes());
        }
    }
}
