package io.waveplan.projects.model;

import static java.util.Objects.requireNonNull;

import io.waveplan.graph.Digraph;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.projects.model.catalog.Catalog;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLists;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which waves depend on which, and the needs that the order of waves breaks. O(n + m). */
public final class WaveOrder {
    private final Project project;
    private final ProjectStatus status;
    private final BitSet deployedAndReturned = new BitSet();
    private final Map<Integer, List<Integer>> dependsOn = new HashMap<>();
    private final Map<Integer, Integer> levels = new HashMap<>();
    private final Map<Integer, List<UnmetNeed>> breaks = new LinkedHashMap<>();

    WaveOrder(Project project) {
        this.project = project;
        this.status = project.status();
        project.waves().values().stream()
                .flatMap(wave -> wave.returned().stream())
                .mapToInt(returned -> project.catalog().find(returned.id()))
                .filter(unit -> unit >= 0 && status.isDeployed(unit))
                .forEach(deployedAndReturned::set);
        BitSet approved = new BitSet();
        BitSet frozen = new BitSet();
        for (Wave wave : project.waves().values()) {
            approved.set(wave.number(), !wave.isDraft());
            frozen.set(wave.number(), wave.isFrozen());
            findNeededWaves(wave, wave.isFrozen() ? frozen : wave.isDraft() ? null : approved);
            Wave.Generated generated = wave.generated();
            int below = dependsOn(wave).stream()
                    .mapToInt(need -> requireNonNull(levels.get(need)))
                    .max()
                    .orElse(0);
            levels.put(wave.number(), generated != null && generated.kind() == WaveKind.FOUNDATION ? below : below + 1);
        }
    }

    /** The earlier waves that hold something it needs. For a frozen wave, those that did when it started. */
    public List<Integer> dependsOn(Wave wave) {
        Wave.StartRecord start = wave.start();
        return start != null ? start.dependsOn() : requireNonNull(dependsOn.get(wave.number()));
    }

    /** The needs of its members that it stands before. */
    public List<UnmetNeed> breaksOf(Wave wave) {
        return requireNonNull(breaks.get(wave.number()));
    }

    /** Converted code may call a converter's helper though no need says so. One that comes too late is worth a warning. */
    public Optional<String> helperWarningOf(Wave wave) {
        Catalog catalog = project.catalog();
        boolean hasCode = status.membersOf(wave.number())
                .anyMatch(unit -> status.isOpen(unit)
                        && !catalog.unit(unit).type().isContainer()
                        && !catalog.unit(unit).helper());
        return catalog.helpers()
                .filter(helper -> hasCode
                        && status.isInScope(helper)
                        && !status.isDeployed(helper)
                        && project.position(helper) > wave.number())
                .mapToObj(helper -> "Wave %d stands before the helper %s, which converted code may call."
                        .formatted(wave.number(), catalog.name(helper)))
                .findFirst();
    }

    /** How many waves the longest chain of needs has that ends in this one. The foundation doesn't count. */
    int levelOf(Wave wave) {
        return requireNonNull(levels.get(wave.number()));
    }

    public Stream<UnmetNeed> breaks() {
        return breaks.values().stream().flatMap(List::stream);
    }

    /**
     * Whether a need constrains the order of waves. One that was skipped after it was deployed doesn't, as it only
     * comes back for its later tasks. Nor does debt constrain an object that is deployed already.
     */
    public boolean constrainsOrder(int user, int need) {
        return status.isInScope(user)
                && status.isInScope(need)
                && !deployedAndReturned.get(need)
                && !(status.isDeployed(user) && project.waveOf(need) == Wave.NONE && status.isDebt(need))
                && !status.isWaived(user, need);
    }

    /** @param asFar the waves that are approved, or frozen, as this one is; null for a draft */
    private void findNeededWaves(Wave wave, @Nullable BitSet asFar) {
        Digraph needs = status.orderingNeeds();
        IntSet earlier = new IntOpenHashSet();
        List<UnmetNeed> broken = new ArrayList<>();
        status.membersOf(wave.number()).forEach(user -> {
            for (int edge = needs.firstEdge(user); edge < needs.endEdge(user); edge++) {
                int need = needs.target(edge);
                int other = project.waveOf(need);
                // A need through an excluded object orders waves that can still be put right, and asks for no wave
                // itself.
                boolean indirect = edge - needs.firstEdge(user)
                        >= project.catalog().needs().degree(user);
                if (other == wave.number()
                        || !constrainsOrder(user, need)
                        || (indirect && (other == Wave.NONE || wave.isFrozen()))) {
                    continue;
                }
                if (other == Wave.NONE || other > wave.number()) {
                    broken.add(new UnmetNeed(
                            user, need, other == Wave.NONE ? UnmetNeedReason.UNPLANNED : UnmetNeedReason.LATER_WAVE));
                    continue;
                }
                earlier.add(other);
                if (asFar != null && !asFar.get(other)) {
                    broken.add(new UnmetNeed(user, need, UnmetNeedReason.WAVE_BEHIND));
                }
            }
        });
        dependsOn.put(
                wave.number(),
                IntLists.unmodifiable(IntArrayList.toList(earlier.intStream().sorted())));
        breaks.put(wave.number(), Collections.unmodifiableList(broken));
    }
}
