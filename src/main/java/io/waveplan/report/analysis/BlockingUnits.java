package io.waveplan.report.analysis;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * The units that planned objects need, and that are missing or left behind.
 *
 * @param neededBy from each object to those of them that it needs directly. They are numbered after the objects
 */
public record BlockingUnits(int[] units, Digraph neededBy) {
    static BlockingUnits of(ObjectGraph graph) {
        Estate estate = graph.estate();
        IntList users = new IntArrayList();
        IntList needed = new IntArrayList();
        for (int object = 0; object < graph.size(); object++) {
            int unit = graph.unitOf(object);
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                Exclusion reason = estate.exclusion(unit, edge);
                if (reason != null && reason.blocks()) {
                    users.add(object);
                    needed.add(estate.target(edge));
                }
            }
        }
        int[] units = needed.intStream().sorted().distinct().toArray();
        Digraph.Builder edges = new Digraph.Builder(graph.size() + units.length);
        for (int at = 0; at < users.size(); at++) {
            edges.add(users.getInt(at), graph.size() + Arrays.binarySearch(units, needed.getInt(at)));
        }
        return new BlockingUnits(units, edges.build());
    }
}
