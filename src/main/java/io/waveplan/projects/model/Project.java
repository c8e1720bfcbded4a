package io.waveplan.projects.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.estate.Unit;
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
    private final Charter charter;
    private final Catalog catalog;
    private final BitSet takenIn;
    private final NavigableMap<Integer, Wave> waves;
    private final int[] waveOf;
    private final BitSet placedByHand;
    private final Work[] work;
    private volatile @Nullable Standing standing;
    private volatile @Nullable WaveOrder order;

    private Project(Editor from, BitSet takenIn) {
        this.charter = from.charter;
        this.catalog = from.catalog.amendedBy(from.charter.amendments());
        this.takenIn = takenIn;
        this.waves = Collections.unmodifiableNavigableMap(from.waves);
        this.waveOf = from.waveOf;
        this.placedByHand = from.placedByHand;
        this.work = from.work;
    }

    /** Starts a project that has no wave and no progress. */
    public static Editor blank(Charter charter, Catalog catalog) {
        return new Editor(charter, catalog);
    }

    public Editor edit() {
        return new Editor(this);
    }

    public Charter charter() {
        return charter;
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
            throw Refusal.of(
                    Refusal.Code.WAVE_NOT_FOUND,
                    "The project has no wave %d. Give a number from its list of waves.".formatted(number));
        }
        return wave;
    }

    public String nameOf(Wave wave) {
        return WaveNames.of(this, wave);
    }

    /** The number of a unit's wave, or {@link Wave#NONE}. */
    public int waveOf(int unit) {
        return waveOf[unit];
    }

    public boolean isPlacedByHand(int unit) {
        return placedByHand.get(unit);
    }

    public Work work(int unit) {
        return work[unit];
    }

    /** The units whose place or work differs in an earlier project on the same catalog. */
    public BitSet changedSince(Project before) {
        BitSet changed = (BitSet) placedByHand.clone();
        changed.xor(before.placedByHand);
        for (int unit = 0; unit < work.length; unit++) {
            if (waveOf[unit] != before.waveOf[unit] || !Objects.equals(work[unit], before.work[unit])) {
                changed.set(unit);
            }
        }
        return changed;
    }

    public boolean hasStarted() {
        return waves.values().stream().anyMatch(Wave::isFrozen);
    }

    public Standing standing() {
        Standing known = standing;
        if (known == null) {
            known = new Standing(this);
            standing = known;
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

    boolean isInScope(int unit) {
        Work.Scoping chosen = work[unit].scoping();
        return chosen == null ? takenIn.get(unit) : chosen.included() && catalog.isObject(unit);
    }

    /** Whether the unit is in an approved or frozen wave. */
    public boolean isLocked(int unit) {
        return waveOf[unit] != Wave.NONE && !wave(waveOf[unit]).isDraft();
    }

    boolean isFrozen(int unit) {
        return waveOf[unit] != Wave.NONE && wave(waveOf[unit]).isFrozen();
    }

    /** A unit's place in the order of waves, where no wave comes last. */
    int position(int unit) {
        return positionOf(waveOf[unit]);
    }

    static int positionOf(int wave) {
        return wave == Wave.NONE ? Integer.MAX_VALUE : wave;
    }

    /** Gives the waves that are now done their end, and takes it from those that have been reopened. */
    Project settled(Instant now) {
        Editor next = null;
        for (Wave wave : waves.values()) {
            Wave.Start start = wave.start();
            if (start != null && (start.endedAt() != null) != (standing().stateOf(wave) == WaveState.DONE)) {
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
        private final Work[] work;
        private Charter charter;

        private Editor(Charter charter, Catalog catalog) {
            this.before = null;
            this.charter = charter;
            this.catalog = catalog;
            this.waves = new TreeMap<>();
            this.waveOf = new int[catalog.size()];
            this.placedByHand = new BitSet();
            this.work = new Work[catalog.size()];
            Arrays.fill(work, Work.NONE);
        }

        private Editor(Project before) {
            this.before = before;
            this.charter = before.charter;
            this.catalog = before.catalog;
            this.waves = new TreeMap<>(before.waves);
            this.waveOf = before.waveOf.clone();
            this.placedByHand = (BitSet) before.placedByHand.clone();
            this.work = before.work.clone();
        }

        @CanIgnoreReturnValue
        public Editor charter(Charter next) {
            charter = next;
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

        public void set(int unit, Work next) {
            work[unit] = next;
        }

        public Project build() {
            if (before != null && before.charter.scope().equals(charter.scope())) {
                return new Project(this, before.takenIn);
            }
            Predicate<Unit> inside = charter.scope().test();
            BitSet takenIn = new BitSet();
            catalog.objects()
                    .filter(unit -> catalog.unit(unit).isPlanned() && inside.test(catalog.unit(unit)))
                    .forEach(takenIn::set);
            return new Project(this, takenIn);
        }
    }
}
