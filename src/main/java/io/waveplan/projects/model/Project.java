package io.waveplan.projects.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.estate.Unit;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import io.waveplan.projects.model.messages.RefusedException;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A project at one moment. It never changes, so requests share it without locks, and a refused or rolled back change
 * leaves no trace. An {@link Editor} copies its arrays, which takes about 0.1 ms for 35,000 objects.
 */
public final class Project {
    private final ProjectSettings settings;
    private final Catalog catalog;
    private final BitSet inScopeByDefault;
    private final NavigableMap<Integer, Wave> waves;
    private final int[] waveOf;
    private final BitSet placedByHand;
    private final ObjectProgress[] progressOf;
    private volatile @Nullable ProjectStatus status;
    private volatile @Nullable WaveOrder order;

    private Project(Editor from, BitSet takenIn) {
        this.settings = from.settings;
        this.catalog = from.catalog.amendedBy(from.settings.amendments());
        this.inScopeByDefault = takenIn;
        this.waves = Collections.unmodifiableNavigableMap(from.waves);
        this.waveOf = from.waveOf;
        this.placedByHand = from.placedByHand;
        this.progressOf = from.progressOf;
    }

    /** Starts a project that has no wave and no progress. */
    public static Editor newProject(ProjectSettings settings, Catalog catalog) {
        return new Editor(settings, catalog);
    }

    public Editor edit() {
        return new Editor(this);
    }

    public ProjectSettings settings() {
        return settings;
    }

    public Catalog catalog() {
        return catalog;
    }

    public NavigableMap<Integer, Wave> waves() {
        return waves;
    }

    public Wave wave(int number) {
        Wave wave = waves.get(number);
        if (wave == null) {
            throw new RefusedException(Refusal.of(RefusalReason.UNKNOWN_WAVE, number));
        }
        return wave;
    }

    public String nameOf(Wave wave) {
        return wave.nameIn(this);
    }

    /** The number of a unit's wave, or {@link Wave#NONE}. */
    public int waveOf(int unit) {
        return waveOf[unit];
    }

    public boolean isPlacedByHand(int unit) {
        return placedByHand.get(unit);
    }

    public ObjectProgress progressOf(int unit) {
        return progressOf[unit];
    }

    /** The units whose place or progress differs in an earlier project on the same catalog. */
    public BitSet changedSince(Project before) {
        BitSet changed = (BitSet) placedByHand.clone();
        changed.xor(before.placedByHand);
        for (int unit = 0; unit < progressOf.length; unit++) {
            if (waveOf[unit] != before.waveOf[unit] || !Objects.equals(progressOf[unit], before.progressOf[unit])) {
                changed.set(unit);
            }
        }
        return changed;
    }

    public boolean hasStarted() {
        return waves.values().stream().anyMatch(Wave::isFrozen);
    }

    public ProjectStatus status() {
        ProjectStatus known = status;
        if (known == null) {
            known = new ProjectStatus(this);
            status = known;
        }
        return known;
    }

    public WaveOrder order() {
        WaveOrder known = order;
        if (known == null) {
            known = new WaveOrder(this);
            order = known;
        }
        return known;
    }

    public boolean isInScope(int unit) {
        ObjectProgress.ScopeOverride chosen = progressOf[unit].scopeOverride();
        return chosen == null ? inScopeByDefault.get(unit) : chosen.included() && catalog.isObject(unit);
    }

    /** Whether the unit is in an approved or frozen wave. */
    public boolean isLocked(int unit) {
        return waveOf[unit] != Wave.NONE && !wave(waveOf[unit]).isDraft();
    }

    public boolean isFrozen(int unit) {
        return waveOf[unit] != Wave.NONE && wave(waveOf[unit]).isFrozen();
    }

    /** A unit's place in the order of waves, where no wave comes last. */
    public int position(int unit) {
        return positionOf(waveOf[unit]);
    }

    public static int positionOf(int wave) {
        return wave == Wave.NONE ? Integer.MAX_VALUE : wave;
    }

    /** Gives the waves that are now done their end, and takes it from those that have been reopened. */
    Project withWaveEnds(Instant now) {
        Editor next = null;
        for (Wave wave : waves.values()) {
            Wave.StartRecord start = wave.start();
            if (start != null && (start.endedAt() != null) != (status().stateOf(wave) == WaveState.DONE)) {
                next = next == null ? edit() : next;
                next.put(wave.ended(start.endedAt() == null ? now : null));
            }
        }
        return next == null ? this : next.build();
    }

    /** Makes the next project, once. It checks nothing: the verbs do, and storage only restores what they made. */
    public static final class Editor {
        private final @Nullable Project before;
        private final Catalog catalog;
        private final NavigableMap<Integer, Wave> waves;
        private final int[] waveOf;
        private final BitSet placedByHand;
        private final ObjectProgress[] progressOf;
        private ProjectSettings settings;

        private Editor(ProjectSettings settings, Catalog catalog) {
            this.before = null;
            this.settings = settings;
            this.catalog = catalog;
            this.waves = new TreeMap<>();
            this.waveOf = new int[catalog.size()];
            this.placedByHand = new BitSet();
            this.progressOf = new ObjectProgress[catalog.size()];
            Arrays.fill(progressOf, ObjectProgress.NONE);
        }

        private Editor(Project before) {
            this.before = before;
            this.settings = before.settings;
            this.catalog = before.catalog;
            this.waves = new TreeMap<>(before.waves);
            this.waveOf = before.waveOf.clone();
            this.placedByHand = (BitSet) before.placedByHand.clone();
            this.progressOf = before.progressOf.clone();
        }

        @CanIgnoreReturnValue
        public Editor settings(ProjectSettings next) {
            settings = next;
            return this;
        }

        @CanIgnoreReturnValue
        public Editor put(Wave wave) {
            waves.put(wave.number(), wave);
            return this;
        }

        public void keepWaves(Predicate<Wave> kept) {
            waves.values().removeIf(kept.negate());
        }

        public void place(int unit, int wave, boolean byHand) {
            waveOf[unit] = wave;
            placedByHand.set(unit, byHand && wave != Wave.NONE);
        }

        public void set(int unit, ObjectProgress next) {
            progressOf[unit] = next;
        }

        public Project build() {
            if (before != null && before.settings.scope().equals(settings.scope())) {
                return new Project(this, before.inScopeByDefault);
            }
            Predicate<Unit> inside = settings.scopeFilter();
            BitSet takenIn = new BitSet();
            catalog.objects()
                    .filter(unit -> catalog.unit(unit).isPlanned() && inside.test(catalog.unit(unit)))
                    .forEach(takenIn::set);
            return new Project(this, takenIn);
        }
    }
}
