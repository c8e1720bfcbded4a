package io.waveplan.memory;

/** Work can't have the memory that it asks for. */
public final class Shortage extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long bytes;
    private final boolean passing;

    private Shortage(long bytes, boolean passing) {
        super("No room for " + bytes + " bytes");
        this.bytes = bytes;
        this.passing = passing;
    }

    static Shortage forNow(long bytes) {
        return new Shortage(bytes, true);
    }

    static Shortage forGood(long bytes) {
        return new Shortage(bytes, false);
    }

    /** The least that the work needs. */
    public long bytes() {
        return bytes;
    }

    /** Whether there will be room once other work has ended. */
    public boolean isPassing() {
        return passing;
    }
}
