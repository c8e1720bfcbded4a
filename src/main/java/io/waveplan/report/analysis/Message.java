package io.waveplan.report.analysis;

import java.util.List;

/** A warning, note, reason or violation: what it says as a code, and the values that it names. */
public record Message(MessageCode code, List<Object> values) {

    /** A value that is itself a message becomes a part of the sentence. */
    public String text() {
        return code.template()
                .formatted(values.stream()
                        .map(value -> value instanceof Message part ? part.text() : value)
                        .toArray());
    }
}
