package io.waveplan.platform.memory;

/** Work can't have the memory that it asks for. */
public final class InsufficientMemoryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long bytes;
    private final boolean temporary;

    private InsufficientMemoryException(long bytes, boolean temporary) {
        super("No room for " + bytes + " bytes");
        this.bytes = bytes;
        this.temporary = temporary;
    }

    static InsufficientMemoryException temporary(long bytes) {
        return new InsufficientMemoryException(bytes, true);
    }

    static InsufficientMemoryException permanent(long bytes) {
        return new InsufficientMemoryException(bytes, false);
    }

    /** The least that the work needs. */
    public long bytes() {
        return bytes;
    }

    /** Whether there will be room once other work has ended. */
    public boolean isTemporary() {
        return temporary;
    }
}
