package io.waveplan.intake.input;

import java.io.IOException;
import java.util.function.BiPredicate;

/** A further pass over an input, for what a plan doesn't need. Archives are opened, and the limits hold. */
public final class UnpackingHandler implements Input.FileHandler {
    private final InputLimits.MemoryMeter meter;
    private final ArchiveReader archives;
    private final FileConsumer consumer;
    private final BiPredicate<String, Boolean> wanted;

    /** Reads a file if it has a use for it, and says whether it had. */
    @FunctionalInterface
    public interface FileConsumer {
        boolean consume(InputFile file) throws IOException;
    }

    /** Offers the files that a plan is read from. */
    public UnpackingHandler(InputLimits limits, FileConsumer consumer) {
        this(limits, consumer, (name, forPlan) -> forPlan);
    }

    /** Offers other files: {@code wanted} stands for {@link #wants}. */
    public UnpackingHandler(InputLimits limits, FileConsumer consumer, BiPredicate<String, Boolean> wanted) {
        this.meter = limits.meter();
        this.archives = new ArchiveReader(limits, this);
        this.consumer = consumer;
        this.wanted = wanted;
    }

    @Override
    public void handle(InputFile file) throws IOException {
        meter.stillReading();
        file.setMeter(meter);
        if (!consumer.consume(file)) {
            archives.unpack(file);
        }
    }

    @Override
    public boolean wants(String name, boolean forPlan) {
        return wanted.test(name, forPlan);
    }
}
