package io.waveplan.intake;

import java.io.IOException;
import java.util.function.BiPredicate;

/** A further pass over an input, for what a plan doesn't need. Archives are opened, and the limits hold. */
public final class Unpacking implements Input.FileHandler {
    private final Limits.Meter meter;
    private final Archives archives;
    private final Taker taker;
    private final BiPredicate<String, Boolean> wanted;

    /** Reads a file if it has a use for it, and says whether it had. */
    @FunctionalInterface
    public interface Taker {
        boolean take(InputFile file) throws IOException;
    }

    /** Offers the files that a plan is read from. */
    public Unpacking(Limits limits, Taker taker) {
        this(limits, taker, (name, forPlan) -> forPlan);
    }

    /** Offers other files: {@code wanted} stands for {@link #wants}. */
    public Unpacking(Limits limits, Taker taker, BiPredicate<String, Boolean> wanted) {
        this.meter = limits.meter();
        this.archives = new Archives(limits, this);
        this.taker = taker;
        this.wanted = wanted;
    }

    @Override
    public void handle(InputFile file) throws IOException {
        meter.stillReading();
        file.reportTo(meter);
        if (!taker.take(file)) {
            archives.unpack(file);
        }
    }

    @Override
    public boolean wants(String name, boolean forPlan) {
        return wanted.test(name, forPlan);
    }
}
