package io.waveplan.intake;

import java.io.IOException;
import java.util.function.IntConsumer;

/** Where an estate is read from. */
@FunctionalInterface
public interface EstateSource {
    static EstateSource of(Input files) {
        return (limits, progress) -> Intake.read(files, limits, progress);
    }

    /**
     * Reads the estate.
     *
     * @param progress told the number of units read so far; it may throw to stop the reading
     * @throws InvalidInputException if the source is bad, or holds no object to plan
     */
    Reading read(Limits limits, IntConsumer progress) throws IOException;
}
