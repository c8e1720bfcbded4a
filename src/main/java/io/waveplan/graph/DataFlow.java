package io.waveplan.graph;

import io.waveplan.estate.Estate;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Relations;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.stream.IntStream;

/** Who reads and writes each table, as far as the verbs of the needs say. A synonym stands for its table. */
public final class DataFlow {
    /** A table with this many writers is a log or the like, and would bring in half of the estate. */
    public static final int MANY_WRITERS = 10;

    private static final int NONE = -1;
    private static final int MOST_SYNONYMS_IN_A_ROW = 8;

    private final ObjectGraph graph;
    private final Digraph writers;
    private final BitSet writtenFromOutside = new BitSet();
    private final IdentityHashMap<Relations, Boolean> writes = new IdentityHashMap<>();
    private final IdentityHashMap<Relations, Boolean> reads = new IdentityHashMap<>();

    /** An instance is for one thread. */
    public DataFlow(ObjectGraph graph) {
        this.graph = graph;
        Estate estate = graph.estate();
        Digraph.Builder found = new Digraph.Builder(graph.size());
        int[] lastWriter = FlatArrays.filled(graph.size(), NONE);
        for (int unit = 0; unit < estate.units().size(); unit++) {

            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                boolean writing =
                        writes.computeIfAbsent(estate.relations(edge), Relations::writes) && !estate.isIgnored(edge);
                int table = writing ? resolveTable(graph.objectOf(estate.target(edge))) : NONE;
                if (table == NONE || table == graph.objectOf(unit) || lastWriter[table] == unit) {
                    continue;
                }
                lastWriter[table] = unit;
                if (estate.unit(unit).isPlanned()) {
                    found.add(table, graph.objectOf(unit));
                } else if (estate.unit(unit).isLeftBehind()) {
                    writtenFromOutside.set(table);
                }
            }
        }
        this.writers = found.build();
    }

    /** From each table to the planned objects that write it. */
    public Digraph writers() {
        return writers;
    }

    /** Whether something that is out of scope or excluded writes the table. */
    public boolean isWrittenFromOutside(int table) {
        return writtenFromOutside.get(table);
    }

    /** What a table, an index or a synonym needs is part of its structure, and isn't read. */
    public IntList tablesReadBy(int object) {
        if (graph.unit(object).type().phase() == Phase.TABLE) {
            return IntList.of();
        }
        return IntArrayList.toList(IntStream.concat(graph.needs().targets(object), graph.needsClosingCycles(object))
                .filter(needed -> reads.computeIfAbsent(graph.relations(object, needed), Relations::reads))
                .map(this::resolveTable)
                .filter(table -> table != NONE));
    }

    private int resolveTable(int named) {
        int object = named;
        for (int step = 0; object >= 0 && step < MOST_SYNONYMS_IN_A_ROW; step++) {
            ObjectType type = graph.unit(object).type();
            if (!type.equals(ObjectType.SYNONYM)) {
                return type.isTable() ? object : NONE;
            }
            object = graph.needs().targets(object).findFirst().orElse(NONE);
        }
        return NONE;
    }
}
