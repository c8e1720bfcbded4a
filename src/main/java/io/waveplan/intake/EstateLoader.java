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
        return of(files, ReadOptions.NONE);
    }

    private static EstateLoader of(Input files, ReadOptions options) {
        return new EstateLoader() {
            @Override
            public ReadResult read(InputLimits limits, IntConsumer progress) throws IOException {
                return EstateReader.read(files, options, limits, progress);
            }

            @Override
            public EstateLoader with(ReadOptions given) {
                return of(files, given);
            }
        };
    }

    /** A loader that reads files as the options say. One that reads no files stays as it is. */
    default EstateLoader with(ReadOptions options) {
        return this;
    }

    /**
     * Reads the estate.
     *
     * @param progress told the number of units read so far; it may throw to stop the reading
     * @throws InvalidInputException if the source is bad, or holds no object to plan
     */
    ReadResult read(InputLimits limits, IntConsumer progress) throws IOException;
}
