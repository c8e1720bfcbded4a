package io.waveplan.intake;

import java.util.concurrent.ExecutorService;
import java.util.function.IntConsumer;

/**
 * What the readers of one input share.
 *
 * @param workers threads for parsing
 * @param progress told the number of units read so far; it may throw to stop the reading
 */
public record ReadContext(Limits limits, ExecutorService workers, IntConsumer progress) {}
