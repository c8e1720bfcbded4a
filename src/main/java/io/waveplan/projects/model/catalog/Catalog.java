package io.waveplan.projects.model.catalog;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.intake.format.ShortList;
import io.waveplan.projects.model.messages.Phrases;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a project migrates, as one load found it. A unit is its number in the estate.
 *
 * <p>An <em>object</em> is a unit that can be deployed, even if its input has it out of scope, since it can be included
 * later. An object's needs are other objects, its schema among them, and missing units.
 */
public final class Catalog {
    public static final Catalog EMPTY =
            new Catalog(new EstateBuilder().build(), new FileFacts(new int[0], new BitSet()));

    private final Estate estate;
    private final FileFacts facts;
    private final Object2IntOpenHashMap<String> unitOfId;
    private final TaskRoute[] routes;
    private final BitSet objects = new BitSet();
    private final BitSet helpers = new BitSet();
    private final Digraph needs;
    private final Digraph users;
    private final CatalogOrder fullOrder;
    private final Catalog asRead;
    private final DependencyAmendments amendments;
    private volatile ReducedOrder lastReduced;
    private volatile ScopedNeeds lastScoped;
    private volatile Catalog lastAmended;

    /**
     * What only the units' files tell.
     *
     * @param characters the length of each unit's code; 0 if unknown
     * @param unconverted the ETL units that have no package folder
     */
    @SuppressWarnings("ArrayRecordComponent") // One of these is made for each load, and never compared.
    public record FileFacts(int[] characters, BitSet unconverted) {}

    /** The order once some members of cycles are left out. */
    private record ReducedOrder(BitSet without, CatalogOrder order) {}

    /** The needs once some objects are left out that others pass through. */
    private record ScopedNeeds(BitSet without, Digraph needs) {}

    public Catalog(Estate estate, FileFacts facts) {
        this(estate, facts, null, DependencyAmendments.NONE);
    }

    private Catalog(Estate estate, FileFacts facts, @Nullable Catalog asRead, DependencyAmendments amendments) {
        int size = estate.units().size();
        this.estate = estate;
        this.facts = facts;
        this.unitOfId = new Object2IntOpenHashMap<>(size);
        this.routes = new TaskRoute[size];
        unitOfId.defaultReturnValue(-1);
        for (int unit = 0; unit < size; unit++) {
            unitOfId.put(estate.unit(unit).id(), unit);
            routes[unit] = TaskRoute.of(estate.unit(unit));
            objects.set(unit, isObject(estate.unit(unit)));
            helpers.set(unit, estate.unit(unit).helper());
        }
        ObjectGraph graph = new ObjectGraph(estateOf(objects));
        this.needs = needsOf(graph);
        this.users = needs.reversed();
        this.fullOrder = new CatalogOrder(graph);
        this.lastReduced = new ReducedOrder(new BitSet(), fullOrder);
        this.lastScoped = new ScopedNeeds(new BitSet(), needs);
        this.asRead = asRead == null ? this : asRead;
        this.amendments = amendments;
        this.lastAmended = this;
    }

    public Estate estate() {
        return estate;
    }

    public FileFacts facts() {
        return facts;
    }

    public int size() {
        return routes.length;
    }

    public Unit unit(int unit) {
        return estate.unit(unit);
    }

    public String id(int unit) {
        return unit(unit).id();
    }

    public String name(int unit) {
        return unit(unit).name().qualified();
    }

    public List<String> ids(IntStream units) {
        return units.mapToObj(this::id).toList();
    }

    /** The unit that has an id, or -1. */
    public int find(String id) {
        return unitOfId.getInt(id);
    }

    /** The units that have the ids. Each has to be an object, or missing. */
    public BitSet require(Collection<String> ids) {
        BitSet found = new BitSet();
        List<String> unknown = new ArrayList<>();
        for (String id : ids) {
            int unit = find(id);
            if (unit >= 0 && isObjectOrMissing(unit)) {
                found.set(unit);
            } else {
                unknown.add(id);
            }
        }
        if (!unknown.isEmpty()) {
            String quoted = ShortList.of(unknown.stream().map(Phrases::quote).toList(), 5);
            Refusal.of(RefusalReason.UNKNOWN_IDS, quoted).withObjects(unknown).raise();
        }
        return found;
    }

    public boolean isObject(int unit) {
        return objects.get(unit);
    }

    public boolean isObjectOrMissing(int unit) {
        return isObject(unit) || unit(unit).exclusion() == Exclusion.MISSING;
    }

    public IntStream objects() {
        return objects.stream();
    }

    public IntStream helpers() {
        return helpers.stream();
    }

    public TaskRoute route(int unit) {
        return routes[unit];
    }

    public Digraph needs() {
        return needs;
    }

    public Digraph users() {
        return users;
    }

    public Catalog asRead() {
        return asRead;
    }

    /** The same load with other amendments. Its units keep their numbers. */
    public Catalog amendedBy(DependencyAmendments wanted) {
        for (Catalog known : List.of(this, asRead, asRead.lastAmended)) {
            if (known.amendments.equals(wanted)) {
                return known;
            }
        }
        Catalog amended = new Catalog(wanted.applyTo(asRead.estate, wanted).estate(), facts, asRead, wanted);
        asRead.lastAmended = amended;
        return amended;
    }

    private Estate estateOf(BitSet inScope) {
        return estateOf(inScope, unit -> false);
    }

    /**
     * The estate in which just these objects are planned.
     *
     * @param isElsewhere whether another object is in scope all the same, so that the order needn't pass through it
     */
    public Estate estateOf(BitSet planned, IntPredicate isElsewhere) {
        return estate.withUnits(unit -> {
            int number = find(unit.id());
            Exclusion reason = isElsewhere.test(number) ? Exclusion.OUT_OF_SCOPE : Exclusion.EXCLUDED;
            return planned.get(number) ? unit.included() : isObject(unit) ? unit.excluded(reason) : unit;
        });
    }

    /** The order of the objects that are in scope. Only leaving out a member of a cycle can call for a new one. */
    public CatalogOrder orderOf(BitSet inScope) {
        BitSet without = fullOrder.inCycles();
        without.andNot(inScope);
        if (without.isEmpty()) {
            return fullOrder;
        }
        ReducedOrder reduced = lastReduced;
        if (!reduced.without.equals(without)) {
            BitSet rest = (BitSet) objects.clone();
            rest.andNot(without);
            reduced = new ReducedOrder(without, new CatalogOrder(new ObjectGraph(estateOf(rest))));
            lastReduced = reduced;
        }
        return reduced.order;
    }

    /** Each object's {@link #needs}, followed by those that it has through objects which aren't in scope. */
    public Digraph orderingNeeds(BitSet inScope) {
        BitSet without = (BitSet) objects.clone();
        without.andNot(inScope);
        without.and(FlatArrays.where(size(), unit -> needs.degree(unit) > 0 && users.degree(unit) > 0));
        if (without.isEmpty()) {
            return needs;
        }
        ScopedNeeds scoped = lastScoped;
        if (!scoped.without.equals(without)) {
            BitSet rest = (BitSet) objects.clone();
            rest.andNot(without);
            ObjectGraph graph = new ObjectGraph(estateOf(rest));
            Digraph.Builder indirect = new Digraph.Builder(size());
            for (int object = 0; object < graph.size(); object++) {
                int unit = graph.unitOf(object);
                IntSet direct = graph.indirectNeeds().degree(object) == 0
                        ? IntSet.of()
                        : IntOpenHashSet.toSet(needs.targets(unit));
                graph.indirectNeeds()
                        .targets(object)
                        .map(graph::unitOf)
                        .filter(need -> !direct.contains(need))
                        .forEach(need -> indirect.add(unit, need));
            }
            scoped = new ScopedNeeds(without, needs.plus(indirect.build()));
            lastScoped = scoped;
        }
        return scoped.needs;
    }

    private static boolean isObject(Unit unit) {
        return unit.isPlanned()
                || (unit.exclusion() == Exclusion.OUT_OF_SCOPE && !unit.type().equals(ObjectType.QUERY));
    }

    private Digraph needsOf(ObjectGraph graph) {

        int[] lastUser = new int[size()];
        Arrays.fill(lastUser, -1);
        Digraph.Builder all = new Digraph.Builder(size());
        for (int object = 0; object < graph.size(); object++) {
            int unit = graph.unitOf(object);
            for (int edge = graph.allNeeds().firstEdge(object);
                    edge < graph.allNeeds().endEdge(object);
                    edge++) {
                int need = graph.unitOf(graph.allNeeds().target(edge));
                // A need for a schema may be both stated and implied.
                if (lastUser[need] != unit) {
                    lastUser[need] = unit;
                    all.add(unit, need);
                }
            }
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (graph.estate().exclusion(unit, edge) == Exclusion.MISSING) {
                    all.add(unit, estate.target(edge));
                }
            }
        }
        return all.build();
    }
}
