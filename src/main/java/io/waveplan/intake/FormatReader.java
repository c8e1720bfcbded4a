package io.waveplan.intake;

import java.io.IOException;
import java.util.Optional;

/** Reads one format. It is offered the files of one input, and then asked for their estate. */
public interface FormatReader {
    /** What the format looks like, to tell a user whose input held nothing. */
    String lookedFor();

    /** Whether the file is of this format. */
    boolean accepts(InputFile file) throws IOException;

    void read(InputFile file) throws IOException;

    /** What the accepted files hold; empty if that is no unit at all. */
    Optional<Reading> finish();

    /** What the files hold that only might be of this format. It is asked when no format has found anything. */
    default Optional<Reading> finishAlone() {
        return Optional.empty();
    }
}
