package io.waveplan.console.projects;

import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectWaveService;
import io.waveplan.projects.model.WaveState;
import io.waveplan.projects.view.WaveView;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** All the waves of a project, each with what can be done to it next. */
record WaveList(List<WaveListRow> rows) {
    private static final String REVIEW = "review";

    /**
     * @param waitsFor the waves that keep a draft from being approved, or an approved wave from starting
     */
    record WaveListRow(WaveView wave, List<Integer> waitsFor) {
        public boolean isReview() {
            return wave.kind() == WaveKind.REVIEW;
        }

        public boolean isDraft() {
            return wave.state() == WaveState.DRAFT;
        }

        public boolean isApproved() {
            return wave.state() == WaveState.APPROVED;
        }

        public boolean isFrozen() {
            return wave.actualStart() != null;
        }

        public boolean mayApprove() {
            return isDraft() && isClear() && !isEmpty();
        }

        public boolean isEmpty() {
            return wave.objects().isEmpty();
        }

        public boolean mayStart() {
            return isApproved() && isClear();
        }

        private boolean isClear() {
            return waitsFor.isEmpty() && wave.breakCount() == 0;
        }

        private boolean isIn(@Nullable String group) {
            return group == null || group.equals(wave.state().word()) || (group.equals(REVIEW) && isReview());
        }
    }

    static WaveList of(ProjectWaveService waves, ProjectCall call) {
        List<WaveView> all = waves.list(call, AbstractProjectPages.firstPage(Integer.MAX_VALUE))
                .body()
                .items();
        Map<Integer, WaveState> states = all.stream().collect(Collectors.toMap(WaveView::number, WaveView::state));
        return new WaveList(all.stream()
                .map(wave -> new WaveListRow(
                        wave,
                        wave.dependsOn().stream()
                                .filter(need -> holdsBack(states.get(need), wave.state()))
                                .toList()))
                .toList());
    }

    /** A wave that has started waits for none, so the page of its run doesn't read them all every second. */
    static WaveListRow rowOf(ProjectWaveService waves, ProjectCall call, int number) {
        WaveView wave = waves.get(call, number).body();
        return wave.actualStart() == null ? of(waves, call).row(number) : new WaveListRow(wave, List.of());
    }

    WaveListRow row(int number) {
        return rows.stream()
                .filter(row -> row.wave.number() == number)
                .findFirst()
                .orElseThrow(() -> ApiException.notFound(
                        "wave-not-found",
                        "The project has no wave %d. It may have been deleted, or generated anew.".formatted(number)));
    }

    /** A page of the waves in a state, or of the review waves; of all if the group is null. */
    Page<WaveListRow> page(@Nullable String group, PageRequest paging) {
        List<WaveListRow> listed = rows.stream().filter(row -> row.isIn(group)).toList();
        int after = NumberUtils.toInt(paging.after());
        List<WaveListRow> rest =
                listed.stream().filter(row -> row.wave.number() > after).toList();
        return paging.page(rest, listed.size(), row -> row.wave.number(), Function.identity());
    }

    /** How many waves each group has, of those that have any. */
    public Map<String, Long> groups() {
        Map<String, Long> sizes = new LinkedHashMap<>();
        Stream.concat(Arrays.stream(WaveState.values()).map(WaveState::word), Stream.of(REVIEW))
                .forEach(group -> sizes.put(
                        group, rows.stream().filter(row -> row.isIn(group)).count()));
        sizes.values().removeIf(size -> size == 0);
        return sizes;
    }

    public List<Integer> broken() {
        return numbers(row -> row.wave.breakCount() > 0 && row.wave.state() != WaveState.DONE);
    }

    public List<Integer> usersOf(int number) {
        return numbers(row -> row.wave.dependsOn().contains(number));
    }

    public List<Integer> approvedUsersOf(int number) {
        return numbers(row -> row.isApproved() && row.wave.dependsOn().contains(number));
    }

    public @Nullable Integer before(int number) {
        return new TreeSet<>(numbers()).lower(number);
    }

    public @Nullable Integer after(int number) {
        return new TreeSet<>(numbers()).higher(number);
    }

    public List<WaveView> drafts() {
        return rows.stream().filter(WaveListRow::isDraft).map(WaveListRow::wave).toList();
    }

    /** The drafts that approving up to a wave takes in; null if that is one at most, or one of them is out of order. */
    public @Nullable WaveList approvableUpTo(int number) {
        WaveList drafts = new WaveList(rows.stream()
                .filter(row -> row.isDraft() && !row.isEmpty() && row.wave.number() <= number)
                .toList());
        return drafts.rows.size() > 1 && drafts.broken().isEmpty() ? drafts : null;
    }

    /** Takes a board that has a wave. */
    public int last() {
        return rows.get(rows.size() - 1).wave.number();
    }

    List<Integer> numbers() {
        return numbers(row -> true);
    }

    List<Integer> reviews() {
        return numbers(WaveListRow::isReview);
    }

    private List<Integer> numbers(Predicate<WaveListRow> test) {
        return rows.stream().filter(test).map(row -> row.wave.number()).toList();
    }

    private static boolean holdsBack(@Nullable WaveState need, WaveState wave) {
        return wave == WaveState.DRAFT ? need == WaveState.DRAFT : wave == WaveState.APPROVED && need != WaveState.DONE;
    }
}
