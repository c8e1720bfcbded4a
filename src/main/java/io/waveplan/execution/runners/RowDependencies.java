package io.waveplan.execution.runners;

import io.waveplan.database.target.TargetDialect;
import io.waveplan.estate.ObjectType;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Which tables' rows an object depends on. */
public final class RowDependencies {
    private static final String PARTITION = "PARTITION";
    private static final Set<String> CHILD_TABLE_VERBS = Set.of(PARTITION, "INHERITS");

    private static final ObjectType MATERIALIZED_VIEW = ObjectType.of("materializedView");
    private static final ObjectType POLICY = ObjectType.of("policy");

    private final Catalog catalog;
    private final Map<Integer, int[]> tablesOf = new ConcurrentHashMap<>();

    RowDependencies(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Whether it is a table whose rows are still to come. */
    public static boolean lacksRows(int unit, Project project) {
        return project.catalog().route(unit) == TaskRoute.TABLE
                && project.status().isOpen(unit)
                && project.status().taskOf(unit) != Task.VALIDATE_DATA;
    }

    /** The tables whose rows it depends on, and which don't have them yet. */
    public IntStream missing(int unit, Project project) {
        return Arrays.stream(tablesOf.computeIfAbsent(unit, this::tablesUnder))
                .filter(table -> lacksRows(table, project));
    }

    /** The policies yet to be deployed on the tables that a materialized view reads. Where they are forced, they decide its rows. */
    public IntStream missingPolicies(int unit, Project project) {
        if (!catalog.unit(unit).type().equals(MATERIALIZED_VIEW)) {
            return IntStream.empty();
        }
        return Arrays.stream(tablesOf.computeIfAbsent(unit, this::tablesUnder))
                .flatMap(catalog.users()::targets)
                .filter(user -> catalog.unit(user).type().equals(POLICY)
                        && project.status().isOpen(user)
                        && !project.status().isDeployed(user));
    }

    /** A materialized view reads through other views, and a domain's check is on every table that uses it. */
    private int[] tablesUnder(int unit) {
        BitSet own = new BitSet();
        own.set(unit);
        IntStream related =
                switch (TargetDialect.typeOnTarget(catalog.unit(unit).type()).category()) {
                    case "MATERIALIZED_VIEW" -> catalog.needs().reachableFrom(own).stream();
                    case "TYPE" -> catalog.users().reachableFrom(own).stream();
                    default -> IntStream.concat(own.stream(), catalog.needs().targets(unit));
                };
        IntArrayList open = IntArrayList.toList(related.filter(this::isTable));
        IntSet tables = new IntOpenHashSet(open);
        while (!open.isEmpty()) {
            int parent = open.popInt();
            catalog.users()
                    .targets(parent)
                    .filter(user -> isChildTable(user, parent) && tables.add(user))
                    .forEach(open::push);
        }
        return tables.intStream().sorted().toArray();
    }

    /** The partitioned table of which it is a partition, if any. */
    static OptionalInt partitionedParentOf(Catalog catalog, int unit) {
        return catalog.needs()
                .targets(unit)
                .filter(need -> catalog.route(need) == TaskRoute.TABLE
                        && catalog.estate().relations(unit, need).verbs().contains(PARTITION))
                .findFirst();
    }

    private boolean isChildTable(int user, int parent) {
        return isTable(user)
                && !Collections.disjoint(
                        catalog.estate().relations(user, parent).verbs(), CHILD_TABLE_VERBS);
    }

    private boolean isTable(int unit) {
        return catalog.route(unit) == TaskRoute.TABLE;
    }
}
