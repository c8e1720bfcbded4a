package io.waveplan.projects.model.waves;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.WaveState;
import io.waveplan.projects.model.messages.RefusedException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The verbs that take a wave from draft to running. From there on, its members' progress decides its state. */
public final class WaveApprovals {
    private static final String MEND_A_DRAFT = "Move what it needs into it or before it; cascade does that.";

    private WaveApprovals() {}

    public static Change<Integer> approve(Project project, int number, Actor actor) {
        Wave wave = project.wave(number);
        wave.requireUnfrozen();
        if (!wave.isDraft()) {
            return new Change<>(project, null, number);
        }
        if (isEmpty(project, wave)) {
            throw RefusedException.byWaves(
                    RefusedException.RefusalCode.WAVE_EMPTY,
                    List.of(number),
                    "Wave %d has no objects. Move some into it, or delete it.".formatted(number));
        }
        requireOrder(project, wave, MEND_A_DRAFT);
        List<Integer> drafts = needsOf(project, wave, Wave::isDraft);
        if (!drafts.isEmpty()) {
            throw RefusedException.byWaves(
                    RefusedException.RefusalCode.NEEDS_NOT_APPROVED,
                    drafts,
                    "Wave %d needs objects of the draft %s. Approve those first."
                            .formatted(number, RefusedException.name(drafts)));
        }
        return approved(project, List.of(wave), number, actor);
    }

    /** Approves all drafts up to a wave, or none. Empty ones stay drafts, as nothing can need them. */
    public static Change<Integer> approveUpTo(Project project, int number, Actor actor) {
        List<Wave> drafts = project.waves().headMap(project.wave(number).number(), true).values().stream()
                .filter(wave -> wave.isDraft() && !isEmpty(project, wave))
                .toList();
        drafts.forEach(draft -> requireOrder(project, draft, MEND_A_DRAFT));
        return drafts.isEmpty() ? new Change<>(project, null, number) : approved(project, drafts, number, actor);
    }

    /** Makes an approved wave a draft again, and with {@code cascade} the approved waves that need it too. */
    public static Change<Integer> withdraw(Project project, int number, boolean cascade) {
        Wave wave = project.wave(number);
        wave.requireUnfrozen();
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
        if (!cascade && !others.isEmpty()) {
            throw RefusedException.byWaves(
                    RefusedException.RefusalCode.WAVE_NEEDED,
                    others,
                    "Wave %d is needed by the approved %s. Withdraw those first, or add cascade=true."
                            .formatted(number, RefusedException.name(others)));
        }
        Project.Editor next = project.edit();
        withdrawn.forEach(each -> next.put(project.wave(each).approved(null)));
        String summary = "Withdrew the approval of %s.".formatted(RefusedException.name(List.copyOf(withdrawn)));
        return Change.ofWave(next.build(), Change.ChangeType.WITHDRAW, number, summary);
    }

    public static Change<Integer> start(Project project, int number, Actor actor, LocalDate today) {
        Wave wave = project.wave(number);
        wave.requireUnfrozen();
        if (wave.isDraft()) {
            throw RefusedException.byWaves(
                    RefusedException.RefusalCode.WAVE_NOT_APPROVED,
                    List.of(number),
                    "Wave %d is a draft. Approve it first.".formatted(number));
        }
        List<Integer> open = needsOf(project, wave, need -> project.status().stateOf(need) != WaveState.DONE);
        if (!open.isEmpty()) {
            throw RefusedException.byWaves(
                    RefusedException.RefusalCode.NEEDS_NOT_DONE,
                    open,
                    "Wave %d depends on the unfinished %s. Finish or skip what is left there."
                            .formatted(number, RefusedException.name(open)));
        }
        requireOrder(project, wave, "Withdraw its approval and mend the order, or exclude the need.");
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

    static RefusedException orderBroken(
            Project project, Wave wave, List<UnmetNeed> breaks, String what, String advice) {
        return new RefusedException(
                RefusedException.RefusalCode.ORDER_BROKEN,
                "Wave %d %s: %s%s. %s"
                        .formatted(
                                wave.number(),
                                what,
                                breaks.get(0).describe(project),
                                breaks.size() == 1 ? "" : ", and " + (breaks.size() - 1) + " more needs are unmet",
                                advice),
                project.catalog().ids(breaks.stream().mapToInt(UnmetNeed::need).distinct()),
                List.of(wave.number()));
    }

    private static Change<Integer> approved(Project project, List<Wave> drafts, int asked, Actor actor) {
        Project.Editor next = project.edit();
        drafts.forEach(draft -> next.put(draft.approved(actor.now())));
        List<Integer> numbers = drafts.stream().map(Wave::number).toList();
        String summary = "Approved %s.".formatted(RefusedException.name(numbers));
        int wave = numbers.size() == 1 ? numbers.get(0) : Wave.NONE;
        return new Change<>(
                next.build(), new Change.HistoryEvent(Change.ChangeType.APPROVE, summary, wave, List.of()), asked);
    }

    private static boolean isEmpty(Project project, Wave wave) {
        return project.status().membersOf(wave.number()).findAny().isEmpty();
    }

    private static void requireOrder(Project project, Wave wave, String advice) {
        List<UnmetNeed> breaks = project.order().breaksOf(wave);
        if (!breaks.isEmpty()) {
            throw orderBroken(project, wave, breaks, "stands before something it needs", advice);
        }
    }

    private static List<Integer> needsOf(Project project, Wave wave, Predicate<Wave> test) {
        return project.order().dependsOn(wave).stream()
                .filter(need -> test.test(project.wave(need)))
                .toList();
    }
}
