package io.waveplan.projects.model;

import static java.util.Objects.requireNonNull;

import io.waveplan.graph.Digraph;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.CatalogOrder;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What follows from a project's stored facts: each object's task and state, the debt, and each wave's state. O(n + m). */
public final class ProjectStatus {
    private final Project project;
    private final Catalog catalog;
    private final BitSet inScope = new BitSet();
    private final BitSet deployed = new BitSet();
    private final BitSet skipped = new BitSet();
    private final BitSet heldUp;
    private final @Nullable Task[] tasks;
    private final CatalogOrder catalogOrder;
    private final Digraph orderingNeeds;
    private final Digraph members;
    private final Map<Integer, ProgressCounts> waveCounts = new HashMap<>();

    ProjectStatus(Project project) {
        this.project = project;
        this.catalog = project.catalog();
        this.tasks = new Task[catalog.size()];
        boolean converts = project.settings().needsConversion();
        for (int unit = 0; unit < tasks.length; unit++) {
            ObjectProgress progress = project.progressOf(unit);
            tasks[unit] = progress.tasks().current(catalog.route(unit), converts);
            if (project.isInScope(unit)) {
                inScope.set(unit);
                deployed.set(unit, progress.tasks().completed().contains(Task.DEPLOY));
                skipped.set(unit, progress.skipped() != null && tasks[unit] != null);
            }
        }
        this.heldUp = heldUpBy(skipped);
        this.catalogOrder = catalog.orderOf(inScope);
        this.orderingNeeds = catalog.orderingNeeds(inScope);
        Digraph.Builder byWave = new Digraph.Builder(
                project.waves().isEmpty() ? 1 : project.waves().lastKey() + 1);
        catalogOrder.units().forEach(unit -> byWave.add(project.waveOf(unit), unit));
        this.members = byWave.build();
        project.waves().keySet().forEach(wave -> waveCounts.put(wave, count(membersOf(wave))));
    }

    public boolean isInScope(int unit) {
        return inScope.get(unit);
    }

    public boolean isDeployed(int unit) {
        return deployed.get(unit);
    }

    /** Whether it is skipped, or held up by something skipped. */
    public boolean isDebt(int unit) {
        return skipped.get(unit) || heldUp.get(unit);
    }

    /** Whether there is work to do on it, now or once its needs are deployed. */
    public boolean isOpen(int unit) {
        return inScope.get(unit) && tasks[unit] != null && !isDebt(unit);
    }

    public boolean isInCycle(int unit) {
        return catalog.needs().targets(unit).anyMatch(need -> catalogOrder.cycleOf(need) == catalogOrder.cycleOf(unit));
    }

    public boolean inOneCycle(int unit, int other) {
        return catalogOrder.cycleOf(unit) == catalogOrder.cycleOf(other);
    }

    /** The current task; null once the object is finished. */
    public @Nullable Task taskOf(int unit) {
        return tasks[unit];
    }

    public ObjectState stateOf(int unit) {
        if (!inScope.get(unit)) {
            return catalog.isObject(unit) ? ObjectState.EXCLUDED : ObjectState.MISSING;
        }
        if (tasks[unit] == null) {
            return stateAfterTasks(unit);
        }
        if (isDebt(unit)) {
            return skipped.get(unit) ? ObjectState.SKIPPED : ObjectState.HELD_UP;
        }
        if (project.progressOf(unit).tasks().error() != null) {
            return ObjectState.FAILED;
        }
        if (project.progressOf(unit).claim() != null) {
            return ObjectState.CLAIMED;
        }
        return isBlocked(unit) ? ObjectState.BLOCKED : ObjectState.READY;
    }

    /** The deferred statements of a deployed object, unless they are skipped. */
    public @Nullable DeferredStatements outstandingOf(int unit) {
        DeferredStatements left = project.progressOf(unit).deferred();
        return left != null && left.skipped() == null && deployed.get(unit) ? left : null;
    }

    /** Why its current task failed or, if it has none, its deferred statements. */
    public @Nullable String errorOf(int unit) {
        DeferredStatements left = outstandingOf(unit);
        return tasks[unit] == null && left != null
                ? left.error()
                : project.progressOf(unit).tasks().error();
    }

    /** Deferred statements may wait for a later wave's rows, so they keep their own from being done only by failing. */
    public WaveState stateOf(Wave wave) {
        if (!wave.isFrozen()) {
            return wave.isDraft() ? WaveState.DRAFT : WaveState.APPROVED;
        }
        ProgressCounts counts = countsOf(wave);
        return counts.failed() > 0 ? WaveState.FAILED : counts.open() > 0 ? WaveState.RUNNING : WaveState.DONE;
    }

    public ProgressCounts countsOf(Wave wave) {
        return requireNonNull(waveCounts.get(wave.number()));
    }

    ProgressCounts totalCounts() {
        return count(catalog.objects());
    }

    /** The objects of a wave, or of none, in deployment order. */
    public IntStream membersOf(int wave) {
        return members.targets(wave).filter(catalog::isObject);
    }

    /** The members of a wave that a reload no longer found. They are members again if a later one does. */
    public IntStream goneFrom(Wave wave) {
        return members.targets(wave.number()).filter(unit -> !catalog.isObject(unit));
    }

    /** All objects: wave by wave in deployment order, then those in no wave. */
    public IntStream objects() {
        IntArrayList all = new IntArrayList(catalog.size());
        project.waves().keySet().forEach(wave -> membersOf(wave).forEach(all::add));
        membersOf(Wave.NONE).forEach(all::add);
        return all.intStream();
    }

    /** Whether somebody can take it up now. */
    public boolean isNext(int unit) {
        return project.waveOf(unit) != Wave.NONE
                && isOpen(unit)
                && project.progressOf(unit).claim() == null
                && !isBlocked(unit);
    }

    /** The needs that keep an object from being deployed. */
    public List<UnmetNeed> blockersOf(int unit) {
        List<UnmetNeed> blockers = new ArrayList<>();
        if (inScope.get(unit) && !deployed.get(unit)) {
            catalog.needs().targets(unit).forEach(need -> {
                UnmetNeedReason why = unmetReason(unit, need);
                if (why != null) {
                    blockers.add(new UnmetNeed(unit, need, why));
                }
            });
        }
        return blockers;
    }

    /** The objects that can't be deployed without these skipped ones, and aren't skipped themselves. */
    public BitSet heldUpBy(BitSet debt) {
        BitSet reached = catalog.users()
                .reachedFrom(
                        debt.stream().filter(unit -> !deployed.get(unit)),
                        (need, user) -> inScope.get(user) && !deployed.get(user) && !isWaived(user, need));
        reached.andNot(skipped);
        return reached;
    }

    /** A waiver lapses once the need is in scope, except in a wave that has started on its strength. */
    public boolean isWaived(int user, int need) {
        if (inScope.get(need) && (project.position(need) <= project.position(user) || !project.isFrozen(user))) {
            return false;
        }
        return project.progressOf(need).waivers().forAll()
                || project.progressOf(user).waivers().needs().contains(catalog.id(need));
    }

    /** What orders the waves: each object's own needs, followed by those that it has through excluded objects. */
    public Digraph orderingNeeds() {
        return orderingNeeds;
    }

    public CatalogOrder catalogOrder() {
        return catalogOrder;
    }

    private ObjectState stateAfterTasks(int unit) {
        DeferredStatements left = outstandingOf(unit);
        return left == null ? ObjectState.FINISHED : left.error() == null ? ObjectState.DEFERRED : ObjectState.FAILED;
    }

    private boolean isBlocked(int unit) {
        Digraph needs = catalog.needs();
        for (int edge = needs.firstEdge(unit); edge < needs.endEdge(unit); edge++) {
            if (unmetReason(unit, needs.target(edge)) != null) {
                return !deployed.get(unit);
            }
        }
        return false;
    }

    private @Nullable UnmetNeedReason unmetReason(int user, int need) {
        if (deployed.get(need) || isWaived(user, need)) {
            return null;
        }
        if (!inScope.get(need)) {
            return catalog.isObject(need) ? UnmetNeedReason.EXCLUDED : UnmetNeedReason.MISSING;
        }
        if (isDebt(need)) {
            return skipped.get(need) ? UnmetNeedReason.SKIPPED : UnmetNeedReason.HELD_UP;
        }
        if (project.position(need) > project.position(user)) {
            return project.waveOf(need) == Wave.NONE ? UnmetNeedReason.UNPLANNED : UnmetNeedReason.LATER_WAVE;
        }
        boolean ownCycle = catalogOrder.cycleOf(need) == catalogOrder.cycleOf(user)
                && project.waveOf(need) == project.waveOf(user);
        return ownCycle ? null : UnmetNeedReason.NOT_DEPLOYED;
    }

    private ProgressCounts count(IntStream units) {
        int all = 0;
        int finished = 0;
        int failed = 0;
        int skips = 0;
        int held = 0;
        int excluded = 0;
        int tables = 0;
        int migrated = 0;
        int deferred = 0;
        for (int unit : units.toArray()) {
            if (!inScope.get(unit)) {
                excluded++;
                continue;
            }
            boolean table = catalog.route(unit) == TaskRoute.TABLE;
            all++;
            ObjectState afterTasks = tasks[unit] == null ? stateAfterTasks(unit) : null;
            finished += afterTasks == ObjectState.FINISHED ? 1 : 0;
            deferred += afterTasks == ObjectState.DEFERRED ? 1 : 0;
            failed += afterTasks == ObjectState.FAILED ? 1 : 0;
            failed += project.progressOf(unit).tasks().error() != null && isOpen(unit) ? 1 : 0;
            skips += skipped.get(unit) ? 1 : 0;
            held += heldUp.get(unit) ? 1 : 0;
            tables += table ? 1 : 0;
            migrated += table && tasks[unit] == null ? 1 : 0;
        }
        return new ProgressCounts(
                all,
                finished,
                all - finished - deferred - skips - held,
                failed,
                skips,
                held,
                excluded,
                tables,
                migrated,
                deferred);
    }
}
