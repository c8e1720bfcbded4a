package io.waveplan.waves;

import io.waveplan.intake.input.InputLimits;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.memory.InsufficientMemoryException;
import io.waveplan.platform.memory.MemoryBudget;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Grows a claim with the input that is being read. */
public class ClaimMeter implements InputLimits.MemoryMeter {
    private final MemoryBudget.MemoryClaim claim;
    private int units;
    private int edges;
    private long extraBytes;
    private volatile @Nullable InsufficientMemoryException shortage;

    public ClaimMeter(MemoryBudget.MemoryClaim claim) {
        this.claim = claim;
    }

    @Override
    public void counted(int unitCount, int edgeCount) {
        units = Math.max(units, unitCount);
        edges = Math.max(edges, edgeCount);
        checkpoint(() -> claim.growTo(MemoryCosts.ofRun(units, edges) + extraBytes));
    }

    @Override
    public void willHold(long bytes) {
        extraBytes = Math.max(extraBytes, bytes);
        counted(units, edges);
    }

    @Override
    public void stillReading() {
        checkpoint(() -> claim.requireRoomFor(0));
    }

    public void willPlan() {
        checkpoint(() -> claim.requireRoomFor(MemoryCosts.ofPlanning(units, edges)));
    }

    /** Why the work failed. A shortage comes first, as a parser may have wrapped it or passed it off. */
    public Throwable causeOf(Throwable failure) {
        if (shortage != null) {
            return shortage;
        }
        return ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0 ? claim.heapExhausted() : failure;
    }

    public Problem tooLarge() {
        return MemoryCosts.inputTooLarge(units, edges);
    }

    /** Every report of the work passes through here, so a subclass can stop the work too. */
    protected void checkpoint(Runnable room) {
        if (shortage != null) {
            throw shortage;
        }
        try {
            room.run();
        } catch (InsufficientMemoryException e) {
            shortage = e;
            throw e;
        }
    }
}
