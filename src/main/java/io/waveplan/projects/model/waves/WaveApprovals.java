package io.waveplan.projects.model.waves;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.WaveState;
import io.waveplan.projects.model.messages.Phrases;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The verbs that take a wave from draft to running. From there on, its members' progress decides its state. Each
 * {@code refusalTo} method is a verb's guard, which {@link WaveActions} asks too.
 */
public final class WaveApprovals {
    private WaveApprovals() {}

    public static Change<Integer> approve(Project project, int number, Actor actor) {
        Wave wave = project.wave(number);
        refusalToApprove(project, wave).ifPresent(Refusal::raise);
        return approved(project, wave.isDraft() ? List.of(wave) : List.of(), number, actor);
    }

    /** Approves all drafts up to a wave, or none. */
    public static Change<Integer> approveUpTo(Project project, int number, Actor actor) {
        List<Wave> drafts = draftsUpTo(project, project.wave(number));
        refusalToApproveAll(project, drafts).ifPresent(Refusal::raise);
        return approved(project, drafts, number, actor);
    }

    /** Makes an approved wave a draft again, and with {@code cascade} the approved waves that need it too. */
    public static Change<Integer> withdraw(Project project, int number, boolean cascade) {
        Wave wave = project.wave(number);
        wave.refusalIfFrozen().ifPresent(Refusal::raise);
        if (wave.isDraft()) {
            return new Change<>(project, null, number);
        }
        TreeSet<Integer> withdrawn = new TreeSet<>(Set.of(number));
        for (Wave later : project.waves().tailMap(number, false).values()) {
            if (!later.isDraft()
                    && !later.isFrozen()
                    && project.order().dependsOn(later).stream().anyMatch(withdrawn::contains)) {
                withdrawn.add(later.number());
            }
        }
        List<Integer> others = List.copyOf(withdrawn.tailSet(number + 1));
        if (!cascade) {
            refusalByWaves(RefusalReason.WAVE_NEEDED, wave, others).ifPresent(Refusal::raise);
        }
        Project.Editor next = project.edit();
        withdrawn.forEach(each -> next.put(project.wave(each).approved(null)));
        String summary = "Withdrew the approval of %s.".formatted(Phrases.waves(List.copyOf(withdrawn)));
        return Change.ofWave(next.build(), Change.ChangeType.WITHDRAW, number, summary);
    }

    public static Change<Integer> start(Project project, int number, Actor actor, LocalDate today) {
        Wave wave = project.wave(number);
        refusalToStart(project, wave).ifPresent(Refusal::raise);
        Wave.StartRecord start = new Wave.StartRecord(
                actor.now(),
                project.catalog().ids(project.status().membersOf(number)),
                project.order().dependsOn(wave),
                new WaveSchedule(project, today).datesOf(wave),
                null);
        Project.Editor next =
                project.edit().put(wave.withFixedName(project.nameOf(wave)).with(start));
        // What is gone now is no part of the record, so it can't come back into this wave.
        project.status().goneFrom(wave).forEach(unit -> next.place(unit, Wave.NONE, false));
        return Change.ofWave(next.build(), Change.ChangeType.START, number, "Started wave %d.".formatted(number));
    }

    /** Refuses a change, within one catalog, after which an approved wave would stand before a need where it didn't. */
    public static void requireApprovalsHold(Project before, Project after) {
        for (Wave wave : after.waves().values()) {
            if (!wave.isDraft() && !wave.isFrozen()) {
                List<UnmetNeed> added = new ArrayList<>(after.order().breaksOf(wave));
                added.removeAll(new HashSet<>(before.order().breaksOf(wave)));
                refusalByOrder(RefusalReason.WOULD_BREAK_APPROVED_WAVE, after, wave, added)
                        .ifPresent(Refusal::raise);
            }
        }
    }

    /** Approving a wave again is allowed, and changes nothing. */
    static Optional<Refusal> refusalToApprove(Project project, Wave wave) {
        if (!wave.isDraft()) {
            return wave.refusalIfFrozen();
        }
        if (isEmpty(project, wave)) {
            return Optional.of(Refusal.ofWave(RefusalReason.WAVE_EMPTY, wave.number()));
        }
        return refusalToApproveAll(project, List.of(wave))
                .or(() -> refusalByWaves(RefusalReason.NEEDS_NOT_APPROVED, wave, waitsFor(project, wave)));
    }

    static Optional<Refusal> refusalToApproveAll(Project project, List<Wave> drafts) {
        return drafts.stream()
                .map(draft -> refusalByOrder(
                        RefusalReason.DRAFT_OUT_OF_ORDER,
                        project,
                        draft,
                        project.order().breaksOf(draft)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    static Optional<Refusal> refusalToStart(Project project, Wave wave) {
        if (wave.isDraft()) {
            return Optional.of(Refusal.ofWave(RefusalReason.WAVE_NOT_APPROVED, wave.number()));
        }
        List<UnmetNeed> breaks = project.order().breaksOf(wave);
        return wave.refusalIfFrozen()
                .or(() -> refusalByWaves(RefusalReason.NEEDS_NOT_DONE, wave, waitsFor(project, wave)))
                .or(() -> refusalByOrder(RefusalReason.APPROVED_WAVE_OUT_OF_ORDER, project, wave, breaks));
    }

    /** The waves that keep a draft from being approved, or an approved wave from starting. */
    static List<Integer> waitsFor(Project project, Wave wave) {
        Predicate<Wave> isBehind =
                wave.isDraft() ? Wave::isDraft : need -> project.status().stateOf(need) != WaveState.DONE;
        return project.order().dependsOn(wave).stream()
                .filter(need -> !wave.isFrozen() && isBehind.test(project.wave(need)))
                .toList();
    }

    /** Empty ones are left out, and stay drafts, as nothing can need them. */
    static List<Wave> draftsUpTo(Project project, Wave last) {
        return project.waves().headMap(last.number(), true).values().stream()
                .filter(wave -> wave.isDraft() && !isEmpty(project, wave))
                .toList();
    }

    private static Optional<Refusal> refusalByWaves(RefusalReason reason, Wave wave, List<Integer> others) {
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Refusal.of(reason, wave.number(), Phrases.waves(others)).withWaves(others));
    }

    private static Optional<Refusal> refusalByOrder(
            RefusalReason reason, Project project, Wave wave, List<UnmetNeed> breaks) {
        if (breaks.isEmpty()) {
            return Optional.empty();
        }
        String more = breaks.size() == 1 ? "" : ", and " + (breaks.size() - 1) + " more needs are unmet";
        return Optional.of(Refusal.of(reason, wave.number(), breaks.get(0).describe(project) + more)
                .withObjects(project.catalog()
                        .ids(breaks.stream().mapToInt(UnmetNeed::need).distinct()))
                .withWaves(List.of(wave.number())));
    }

    private static Change<Integer> approved(Project project, List<Wave> drafts, int asked, Actor actor) {
        if (drafts.isEmpty()) {
            return new Change<>(project, null, asked);
        }
        Project.Editor next = project.edit();
        drafts.forEach(draft -> next.put(draft.approved(actor.now())));
        List<Integer> numbers = drafts.stream().map(Wave::number).toList();
        String summary = "Approved %s.".formatted(Phrases.waves(numbers));
        int wave = numbers.size() == 1 ? numbers.get(0) : Wave.NONE;
        return new Change<>(
                next.build(), new Change.HistoryEvent(Change.ChangeType.APPROVE, summary, wave, List.of()), asked);
    }

    private static boolean isEmpty(Project project, Wave wave) {
        return project.status().membersOf(wave.number()).findAny().isEmpty();
    }
}
