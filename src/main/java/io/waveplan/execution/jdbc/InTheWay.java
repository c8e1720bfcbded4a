package io.waveplan.execution.jdbc;

/** The target holds an object or rows that Waveplan didn't put there. Nothing was changed. */
public final class InTheWay extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InTheWay(String message) {
        super(message);
    }
}
