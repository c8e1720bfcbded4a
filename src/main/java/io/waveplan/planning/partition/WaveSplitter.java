package io.waveplan.planning.partition;

import io.waveplan.estate.Volume;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.problem.NodeWeights;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** Splits a wave that has outgrown the limits, for a caller that has fixed its order. */
public final class WaveSplitter {
    private WaveSplitter() {}

    /**
     * Gives each group the number of its part, from 0 and in order. The parts are about even in objects.
     *
     * @param groups the volumes of the objects that count against the limits, for each group that has to stay whole
     */
    public static IntList split(List<List<Volume>> groups, PlanOptions options) {
        List<Volume> objects = groups.stream().flatMap(List::stream).toList();
        Digraph.Builder members = new Digraph.Builder(groups.size());
        for (int group = 0, object = 0; group < groups.size(); group++) {
            for (int end = object + groups.get(group).size(); object < end; object++) {
                members.add(group, object);
            }
        }
        double even = Math.ceil(objects.size() / Math.ceil((double) objects.size() / options.maxSize()));
        NodeWeights.WaveLoads loads =
                NodeWeights.of(objects, options).ofGroups(members.build()).emptyLoads(groups.size());
        IntList parts = new IntArrayList(groups.size());
        for (int group = 0, part = 0; group < groups.size(); group++) {
            int size = groups.get(group).size();
            if (size > 0) {
                boolean fits = loads.hasRoom(part, group) && loads.objectCount(part) + size <= even;
                part += fits || loads.nodeCount(part) == 0 ? 0 : 1;
                loads.add(part, group);
            }
            parts.add(part);
        }
        return parts;
    }
}
