package io.waveplan.intake.input;

import java.io.IOException;
import java.util.function.BiPredicate;
import org.apache.commons.io.function.IOPredicate;

/** A further pass over an input, for what a plan doesn't need. Archives are opened, and the limits hold. */
public final class UnpackingHandler implements Input.FileHandler {
    private final InputLimits.MemoryMeter meter;
    private final ArchiveReader archives;
    private final IOPredicate<InputFile> consumer;
    private final BiPredicate<String, Boolean> wanted;

    /** Offers the files that a plan is read from. The consumer reads one if it has a use for it, and says whether it had. */
    public UnpackingHandler(InputLimits limits, IOPredicate<InputFile> consumer) {
        this(limits, consumer, (name, forPlan) -> forPlan);
    }

    /** Offers other files: {@code wanted} stands for {@link #wants}. */
    public UnpackingHandler(InputLimits limits, IOPredicate<InputFile> consumer, BiPredicate<String, Boolean> wanted) {
        this.meter = limits.meter();
        this.archives = new ArchiveReader(limits, this);
        this.consumer = consumer;
        this.wanted = wanted;
    }

    @Override
    public void handle(InputFile file) throws IOException {
        meter.stillReading();
        file.setMeter(meter);
        if (!consumer.test(file)) {
            archives.unpack(file);
        }
    }

    @Override
    public boolean wants(String name, boolean forPlan) {
        return wanted.test(name, forPlan);
    }
}
