package io.waveplan.console.projects;

import io.waveplan.paging.Page;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.ProblemCode;
import io.waveplan.projects.model.WaveState;
import io.waveplan.projects.model.messages.RefusalReason;
import io.waveplan.projects.view.WaveView;
import io.waveplan.projects.view.WaveWithActions;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** All the waves of a project, as the pages group, link and count them. */
record WaveList(List<WaveWithActions> rows) {
    private static final String REVIEW = "review";

    WaveWithActions row(int number) {
        return rows.stream()
                .filter(row -> row.wave().number() == number)
                .findFirst()
                .orElseThrow(() -> ApiException.of(
                        ProblemCode.of(HttpStatus.NOT_FOUND, RefusalReason.UNKNOWN_WAVE.code()),
                        "The project has no wave %d. It may have been deleted, or generated anew.",
                        number));
    }

    /** A page of the waves in a state, or of the review waves; of all if the group is null. */
    Page<WaveWithActions> page(@Nullable String group, PageRequest paging) {
        List<WaveWithActions> listed =
                rows.stream().filter(row -> isIn(row, group)).toList();
        int after = NumberUtils.toInt(paging.after());
        List<WaveWithActions> rest =
                listed.stream().filter(row -> row.wave().number() > after).toList();
        return paging.page(rest, listed.size(), row -> row.wave().number(), Function.identity());
    }

    /** How many waves each group has, of those that have any. */
    public Map<String, Integer> groups() {
        Map<String, Integer> sizes = new LinkedHashMap<>();
        Stream.concat(Arrays.stream(WaveState.values()).map(WaveState::word), Stream.of(REVIEW))
                .forEach(group ->
                        sizes.put(group, numbers(row -> isIn(row, group)).size()));
        sizes.values().removeIf(size -> size == 0);
        return sizes;
    }

    public List<Integer> broken() {
        return numbers(row -> row.wave().breakCount() > 0 && row.wave().state() != WaveState.DONE);
    }

    public List<Integer> usersOf(int number) {
        return numbers(row -> row.wave().dependsOn().contains(number));
    }

    public List<Integer> approvedUsersOf(int number) {
        return numbers(row -> row.wave().state() == WaveState.APPROVED
                && row.wave().dependsOn().contains(number));
    }

    public @Nullable Integer before(int number) {
        return new TreeSet<>(numbers()).lower(number);
    }

    public @Nullable Integer after(int number) {
        return new TreeSet<>(numbers()).higher(number);
    }

    /** The waves that objects can be moved into. */
    public List<WaveView> moveTargets() {
        return rows.stream()
                .filter(row -> row.actions().mayEditMembers())
                .map(WaveWithActions::wave)
                .toList();
    }

    /** The drafts that approving up to a wave takes in; null unless they are several, as one has its own button. */
    public @Nullable WaveList approvableUpTo(int number) {
        Set<Integer> drafts = Set.copyOf(row(number).actions().approvableUpToHere());
        return drafts.size() < 2
                ? null
                : new WaveList(rows.stream()
                        .filter(row -> drafts.contains(row.wave().number()))
                        .toList());
    }

    /** The list must have a wave. */
    public int last() {
        return rows.get(rows.size() - 1).wave().number();
    }

    List<Integer> numbers() {
        return numbers(row -> true);
    }

    List<Integer> reviews() {
        return numbers(WaveWithActions::isReview);
    }

    private List<Integer> numbers(Predicate<WaveWithActions> test) {
        return rows.stream().filter(test).map(row -> row.wave().number()).toList();
    }

    private static boolean isIn(WaveWithActions row, @Nullable String group) {
        return group == null || group.equals(row.wave().state().word()) || (group.equals(REVIEW) && row.isReview());
    }
}
