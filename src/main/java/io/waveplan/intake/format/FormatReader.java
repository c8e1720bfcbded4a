package io.waveplan.intake.format;

import io.waveplan.intake.input.InputFile;
import java.io.IOException;
import java.util.Optional;

/** Reads one format. It is offered the files of one input, and then asked for their estate. */
public interface FormatReader {
    /** What the format looks like, to tell a user whose input held nothing. */
    String description();

    /** Whether the file is of this format. */
    boolean accepts(InputFile file) throws IOException;

    void read(InputFile file) throws IOException;

    /** What the accepted files hold; empty if that is no unit at all. */
    Optional<ReadResult> finish();

    /** What the files hold that only might be of this format. It is asked when no format has found anything. */
    default Optional<ReadResult> finishAsLastResort() {
        return Optional.empty();
    }
}
