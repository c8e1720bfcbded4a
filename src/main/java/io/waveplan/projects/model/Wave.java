package io.waveplan.projects.model;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Unit;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import io.waveplan.report.analysis.WaveName;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A wave of a project. Its number is its name in the API and its place in the order; numbers may have gaps.
 *
 * @param generated null for a wave that was made by hand
 * @param returned the members that {@code unskip} took out of it while it was approved or frozen
 */
public record Wave(
        int number,
        Labels labels,
        @Nullable Generated generated,
        @Nullable Instant approvedAt,
        @Nullable StartRecord start,
        List<ReturnedObject> returned) {
    /** The number that stands for no wave. */
    public static final int NONE = 0;

    /** What people have set. */
    public record Labels(
            @Nullable String name,
            @Nullable String owner,
            @Nullable String description,
            @Nullable LocalDate plannedStart,
            @Nullable LocalDate plannedEnd) {
        public static final Labels NONE = new Labels(null, null, null, null, null);

        public Labels ownedBy(@Nullable String other) {
            return new Labels(name, other, description, plannedStart, plannedEnd);
        }
    }

    /**
     * What the planner made a wave for.
     *
     * @param centre the id of the object to name it after, as long as it has that
     * @param name what it was called when it started
     */
    public record Generated(
            WaveKind kind,
            @Nullable String useCase,
            @Nullable String centre,
            @Nullable String name) {
        public static final Generated MIXED = new Generated(WaveKind.MIXED, null, null, null);
    }

    /**
     * The wave as it was when it started, which no later change touches.
     *
     * @param objects the members' ids, in deployment order
     * @param endedAt null unless the wave is done
     */
    public record StartRecord(
            Instant at,
            List<String> objects,
            List<Integer> dependsOn,
            DateRange planned,
            @Nullable Instant endedAt) {}

    /** Planned dates; null where none can be given. */
    public record DateRange(
            @Nullable LocalDate start, @Nullable LocalDate end) {}

    @Schema(description = "An object that left a wave as debt.")
    public record ReturnedObject(
            @Schema(description = "Its id.") String id,
            @Schema(description = "Its full name.") String name,
            @Schema(description = "Why it was debt.") String reason,
            @Schema(description = "When it was returned.") Instant at) {}

    public static Wave draft(int number, Labels labels, @Nullable Generated generated) {
        return new Wave(number, labels, generated, null, null, List.of());
    }

    public boolean isDraft() {
        return approvedAt == null;
    }

    public boolean isFrozen() {
        return start != null;
    }

    public Wave with(Labels next) {
        return new Wave(number, next, generated, approvedAt, start, returned);
    }

    /** Fixes the name that it was given for its members. */
    public Wave withFixedName(String name) {
        Generated named =
                generated == null ? null : new Generated(generated.kind, generated.useCase, generated.centre, name);
        return new Wave(number, labels, named, approvedAt, start, returned);
    }

    public Wave with(@Nullable StartRecord next) {
        return new Wave(number, labels, generated, approvedAt, next, returned);
    }

    public Wave approved(@Nullable Instant at) {
        return new Wave(number, labels, generated, at, start, returned);
    }

    Wave ended(@Nullable Instant at) {
        StartRecord began = requireNonNull(start);
        return with(new StartRecord(began.at, began.objects, began.dependsOn, began.planned, at));
    }

    public Wave withReturned(List<ReturnedObject> more) {
        List<ReturnedObject> all =
                Stream.concat(returned.stream(), more.stream()).toList();
        return new Wave(number, labels, generated, approvedAt, start, all);
    }

    /** Why nothing but its owner can change, if that is so. */
    public Optional<Refusal> refusalIfFrozen() {
        return isFrozen() ? Optional.of(Refusal.ofWave(RefusalReason.WAVE_FROZEN, number)) : Optional.empty();
    }

    /** Why its members can't change, if that is so. */
    public Optional<Refusal> refusalUnlessDraft() {
        return isDraft() || isFrozen()
                ? refusalIfFrozen()
                : Optional.of(Refusal.ofWave(RefusalReason.WAVE_LOCKED, number));
    }

    /** Until it starts, a generated wave that nobody has named is called after what it holds now. */
    String nameIn(Project project) {
        String given = labels.name();
        if (given != null || generated == null) {
            return given != null ? given : "Wave " + number;
        }
        return isFrozen() && generated.name() != null ? generated.name() : nameAfterMembers(project, generated);
    }

    private String nameAfterMembers(Project project, Generated origin) {
        Catalog catalog = project.catalog();
        ProjectStatus status = project.status();
        int[] members = status.membersOf(number).filter(status::isInScope).toArray();
        WaveName name = new WaveName(origin.kind(), project.order().levelOf(this), origin.useCase());
        return Arrays.stream(members)
                .boxed()
                .max(Comparator.comparing((Integer unit) -> catalog.id(unit).equals(origin.centre()))
                        .thenComparingInt(unit -> prominence(catalog, unit)))
                .map(centre ->
                        name.of(Arrays.stream(members).mapToObj(catalog::unit).toList(), catalog.unit(centre)))
                .orElseGet(name::ofEmpty);
    }

    /** All of a schema's objects need it, which says nothing of the wave. */
    private static int prominence(Catalog catalog, int unit) {
        Unit object = catalog.unit(unit);
        return object.type().isContainer() || object.helper()
                ? -1
                : catalog.needs().degree(unit) + catalog.users().degree(unit);
    }
}
