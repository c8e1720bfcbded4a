package io.waveplan.projects.store;

import java.io.IOException;

/** Work that was prepared outside a project's lock no longer fits the project. It has changed nothing, and can be redone. */
public final class StaleProjectException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StaleProjectException() {}

    /** A catalog's blob can't be read, as happens once another has replaced it. */
    StaleProjectException(IOException cause) {
        super(cause);
    }
}
