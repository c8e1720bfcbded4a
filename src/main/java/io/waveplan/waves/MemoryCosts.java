package io.waveplan.waves;

import io.waveplan.planning.plan.Plan;
import io.waveplan.platform.http.CommonProblem;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.waves.store.RunResults;
import java.util.Locale;

/** What work takes of the heap at its peak. The figures are measured live bytes, rounded up; docs/operations.md has them. */
public final class MemoryCosts {
    /** A blob's row on its way to or from the database, in the copies that the drivers make. */
    public static final long STREAM = 4 << 20;

    /** The pieces of input that are being parsed. */
    private static final long BUFFERS = 8 << 20;

    private static final long UNIT = 800;
    private static final long EDGE = 160;

    /** The part of the above that comes once the input is read. */
    private static final long UNIT_IN_PLANNING = 250;

    private static final long EDGE_IN_PLANNING = 150;

    private static final long EDGE_OF_CACHED_PLAN = 40;
    private static final long UNIT_IN_TRAVERSALS = 64;
    private static final long ID = 150;
    private static final long ROW = 600;

    private MemoryCosts() {}

    public static long ofRun(int units, int edges) {
        return BUFFERS + units * UNIT + edges * EDGE;
    }

    static long ofPlanning(int units, int edges) {
        return units * UNIT_IN_PLANNING + edges * EDGE_IN_PLANNING;
    }

    /** The ids of an earlier plan. */
    static long ofEarlierPlan(int objects) {
        return objects * ID;
    }

    static long ofText(long length) {
        return 2 * length;
    }

    /** A plan with its estate, as it stays in memory to be explained. */
    static long ofCachedPlan(RunResults.EstateSize size) {
        return size.units() * UNIT + size.edges() * EDGE_OF_CACHED_PLAN + ofText(size.textLength());
    }

    /** The searches of one explanation or comparison. */
    static long ofTraversals(Plan plan) {
        return plan.graph().estate().units().size() * UNIT_IN_TRAVERSALS;
    }

    /** A search keeps the cycles, and a page of objects. */
    public static long ofSearch(PlanStatistics plan) {
        return STREAM + (plan.objectsInCycles() + 2L * plan.deferredEdges()) * ID;
    }

    /** An export also keeps the waves' names, and the objects that are in a cycle or need something missing. */
    public static long ofExport(PlanStatistics plan) {
        long rows = (long) plan.objectsInCycles()
                + plan.missingObjects()
                + Math.min(plan.objects(), plan.missingReferences());
        return ofSearch(plan) + BUFFERS + rows * ROW + ((long) plan.waves() + plan.missingReferences()) * ID;
    }

    /** Reading stops where the heap would end, so what the whole input needs is given as a rule. */
    static Problem inputTooLarge(int units, int edges) {
        String detail = String.format(
                Locale.ROOT,
                "The service's heap of %d MiB is too small for this input; reading stopped at %,d objects and %,d"
                        + " dependencies. It needs %d MiB, and %d more for each 100,000 objects and %d for each"
                        + " 100,000 dependencies; very long names and workbooks take more. Ask the operator to raise"
                        + " -Xmx, or split the estate.",
                Runtime.getRuntime().maxMemory() >> 20,
                units,
                edges,
                heapMibFor(0, 0),
                heapMibFor(100_000, 0) - heapMibFor(0, 0) + 1,
                heapMibFor(0, 100_000) - heapMibFor(0, 0) + 1);
        return Problem.of(CommonProblem.OUT_OF_MEMORY, detail);
    }

    private static long heapMibFor(int units, int edges) {
        return MemoryBudget.heapMibFor(ofRun(units, edges));
    }
}
