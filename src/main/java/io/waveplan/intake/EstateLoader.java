package io.waveplan.intake;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import java.io.IOException;
import java.util.function.IntConsumer;

/** Where an estate is read from. */
@FunctionalInterface
public interface EstateLoader {
    static EstateLoader of(Input files) {
        return (limits, progress) -> EstateReader.read(files, limits, progress);
    }

    /**
     * Reads the estate.
     *
     * @param progress told the number of units read so far; it may throw to stop the reading
     * @throws InvalidInputException if the source is bad, or holds no object to plan
     */
    ReadResult read(InputLimits limits, IntConsumer progress) throws IOException;
}
