package io.waveplan.intake.input;

import java.io.IOException;

/** The files that a user gave, wherever they are kept. */
@FunctionalInterface
public interface Input {
    void forEachFile(FileHandler handler) throws IOException;

    /** Takes the files one at a time. A file that isn't small can be read only until the call returns. */
    @FunctionalInterface
    interface FileHandler {
        void handle(InputFile file) throws IOException;

        /** Whether a walk on disk goes to a file or folder, given whether it would for a plan. */
        default boolean wants(String name, boolean forPlan) {
            return forPlan;
        }
    }
}
