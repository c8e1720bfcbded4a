package io.waveplan.intake.dbt;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Need;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.intake.dbt.DbtManifestParser.DbtNode;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameResolver;
import io.waveplan.sql.references.ReferenceVerb;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes an estate from dbt's nodes, in which each relation is one object and order passes through ephemeral models. */
final class DbtLineage {
    private static final Relations REF = Relations.of("ref");
    private static final Relations SOURCE = Relations.of("source");

    private static final Relations FOREIGN_KEY = Relations.of(ReferenceVerb.FOREIGN_KEY.word);

    private final Map<String, DbtNode> nodes;
    private final InputLimits limits;
    private final Map<String, List<String>> objectsOfSource = new HashMap<>();
    private final Map<String, List<Need>> needsOfEphemeral = new HashMap<>();
    private int steps;

    private DbtLineage(Map<String, DbtNode> nodes, InputLimits limits) {
        this.nodes = nodes;
        this.limits = limits;
    }

    static Estate of(Map<String, DbtNode> nodesById, InputLimits limits) {
        DbtLineage lineage = new DbtLineage(nodesById, limits);
        DbtForeignKeys keys = new DbtForeignKeys(nodesById.values(), lineage.identifySources());
        EstateBuilder estate = new EstateBuilder();
        for (DbtNode node : nodesById.values()) {
            if (!lineage.objectsOfSource.containsKey(node.unit().id())) {
                estate.add(node.unit(), node.isEphemeral() ? List.of() : lineage.needsOf(node, keys), node.file());
                limits.check(estate.unitCount(), estate.edgeCount());
            }
        }
        return estate.build();
    }

    /** Finds the sources that are a seed, a model or a source with an earlier id under another name, and gives the relations. */
    private NameResolver identifySources() {
        NameResolver relations = new NameResolver(nodes.values().stream()
                .filter(node -> !node.source() && !node.isEphemeral())
                .map(DbtNode::unit)
                .toList());
        List<Unit> sources = nodes.values().stream()
                .filter(DbtNode::source)
                .map(DbtNode::unit)
                .sorted(Comparator.comparing(Unit::id))
                .toList();
        for (Unit source : sources) {
            IntList same = relations.find(NameReference.of(source.name(), null), NameResolver.NO_CALLER);
            if (same.isEmpty()) {
                relations.add(source);
            } else {
                Stream<Unit> objects = same.intStream().mapToObj(relations.objects()::get);
                objectsOfSource.put(source.id(), objects.map(Unit::id).toList());
            }
        }
        return relations;
    }

    private List<Need> needsOf(DbtNode node, DbtForeignKeys keys) {
        List<Need> needs = new ArrayList<>();
        node.foreignKeys().stream()
                .flatMap(written -> keys.targetsOf(written, node.unit()).stream())
                .flatMap(id -> objectsOfSource.getOrDefault(id, List.of(id)).stream())
                .forEach(id -> needs.add(new Need(id, FOREIGN_KEY)));
        for (String id : node.needs()) {
            if (isEphemeral(id)) {
                needs.addAll(needsOfEphemeral.computeIfAbsent(id, this::needsThroughEphemeral));
            } else {
                addNeed(id, needs);
            }
        }
        return needs;
    }

    /** The objects that an ephemeral model reads, through any number of others. */
    private List<Need> needsThroughEphemeral(String ephemeral) {
        List<Need> needs = new ArrayList<>();
        Set<String> seen = new HashSet<>(Set.of(ephemeral));
        Deque<String> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            for (String id : requireNonNull(nodes.get(open.pop())).needs()) {
                // Long chains that many models enter cost more than linear time, so each step counts as a dependency.
                limits.check(0, ++steps);
                if (!seen.add(id)) {
                    continue;
                }
                if (isEphemeral(id)) {
                    open.push(id);
                } else {
                    addNeed(id, needs);
                }
            }
        }
        return needs;
    }

    private void addNeed(String id, List<Need> needs) {
        Relations verb = id.startsWith("source.") ? SOURCE : REF;
        objectsOfSource.getOrDefault(id, List.of(id)).forEach(object -> needs.add(new Need(object, verb)));
    }

    private boolean isEphemeral(String id) {
        DbtNode node = nodes.get(id);
        return node != null && node.isEphemeral();
    }
}
