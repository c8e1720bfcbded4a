package io.waveplan.report.view;

import io.waveplan.planning.problem.WaveKind;
import io.waveplan.report.sections.Partition;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A wave as pages show it.
 *
 * @param start how many objects are deployed before it
 * @param step its step, from 1. The waves of one step can run side by side
 * @param critical whether it lies on the chain of waves that holds the most work
 * @param splitTables how many tables are in both systems once it is done
 * @param findings how many of its objects have each finding
 */
public record PlanWaveView(
        Partition partition, int start, int step, boolean critical, int splitTables, Map<Finding, Integer> findings) {

    public int number() {
        return partition.partitionNumber();
    }

    public String name() {
        return partition.name();
    }

    public int size() {
        return partition.size();
    }

    public WaveKind kind() {
        return partition.kind();
    }

    /** The name of its use case, or else its kind in words. */
    public String useCaseOrKind() {
        return Objects.requireNonNullElse(partition.useCase(), kind().title());
    }

    public List<Integer> waitsFor() {
        return partition.dependsOn();
    }
}
