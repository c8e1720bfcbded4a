package io.waveplan.execution.runners;

import static io.waveplan.execution.runners.RunFinding.FindingKind.NOT_CHECKED;
import static io.waveplan.execution.runners.RunFinding.FindingKind.SOURCE_CHANGED;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.intake.catalog.LiveCatalog;
import io.waveplan.intake.format.ShortList;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.store.CatalogOrigin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Compares a catalog with its source as that is now: the texts of one wave's objects, and the names of all. The wave
 * that the project ends with compares all texts, as an object may have changed since its own wave was done. */
public final class SourceChanges {
    private static final String SUBJECT = "The source";
    private static final int EXAMPLES = 5;

    private SourceChanges() {}

    /** Why the wave may not be run, or be called done; empty if the source isn't known to have changed. */
    public static Optional<String> refusalOf(RunContext context, Project project, int wave) {
        List<String> names = find(context, project, wave).stream()
                .filter(finding -> finding.kind() == SOURCE_CHANGED)
                .map(finding -> finding.remark().name())
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The source has changed since the catalog was read: %s. Load the catalog again, and then run the wave."
                                .formatted(ShortList.of(names, EXAMPLES)));
    }

    public static List<RunFinding> find(RunContext context, Project project, int wave) {
        CatalogOrigin origin = context.storedCatalog().origin();
        if (!context.hasSource()) {
            return List.of();
        }
        if (origin.connection() == null) {
            return List.of(NOT_CHECKED.about(
                    SUBJECT, "The catalog wasn't read from a connection, so it can't be compared with the source's."));
        }
        ProjectStatus status = project.status();
        BitSet members = new BitSet();
        boolean last = status.objects().noneMatch(unit -> status.isOpen(unit) && project.waveOf(unit) != wave);
        (last ? status.objects() : status.membersOf(wave))
                .filter(unit -> status.isOpen(unit) || status.taskOf(unit) == null)
                .filter(project::isInScope)
                .forEach(members::set);
        Set<String> names = members.stream()
                .mapToObj(unit -> keyOf(context.catalog().unit(unit).name()))
                .collect(Collectors.toSet());
        CatalogScope scope =
                requireNonNullElse(origin.scope(), project.settings().scope());
        try {
            // A catalog without its vendor is an earlier version's, which wrote the same definitions in other words.
            boolean comparesTexts = origin.vendor() != null;
            Estate now = context.onSource(source ->
                    LiveCatalog.readAgain(source, scope, name -> comparesTexts && names.contains(keyOf(name))));
            List<RunFinding> findings = compare(project, members, now, comparesTexts);
            if (!comparesTexts) {
                findings.add(
                        NOT_CHECKED.about(
                                SUBJECT,
                                "An earlier version read the catalog, so only names are compared. Load it again to compare definitions."));
            }
            return findings;
        } catch (InvalidInputException e) {
            return switch (e.code()) {
                case SCOPE_NOT_FOUND -> List.of(SOURCE_CHANGED.about("A name in the scope", e.reason()));
                // The login that reads rows needn't be the one that read the catalog.
                case NO_PRIVILEGE, UNSUPPORTED_DIALECT, CATALOG_UNREADABLE -> {
                    if (origin.connection().equals(context.connections().source())) {
                        throw e;
                    }
                    yield List.of(NOT_CHECKED.about(SUBJECT, e.reason()));
                }
                default -> throw e;
            };
        }
    }

    private static List<RunFinding> compare(Project project, BitSet members, Estate now, boolean comparesTexts) {
        Catalog catalog = project.catalog();
        Predicate<Unit> inScope = project.settings().scopeFilter();
        BitSet gone = (BitSet) members.clone();
        List<RunFinding> findings = new ArrayList<>();
        for (Unit present : now.units()) {
            int unit = catalog.find(present.id());
            if (unit < 0 || !catalog.isObject(unit)) {
                if (present.isPlanned() && inScope.test(present)) {
                    findings.add(SOURCE_CHANGED.about(present.name().qualified(), "It is new."));
                }
            } else if (members.get(unit)) {
                gone.clear(unit);
                Unit listed = catalog.unit(unit);
                if (!listed.type().equals(present.type())
                        || (comparesTexts
                                && !listed.definition()
                                        .sql()
                                        .equals(present.definition().sql()))) {
                    findings.add(SOURCE_CHANGED.about(catalog, unit, "Its definition has changed."));
                }
            }
        }
        // An object from outside the scope that was read has no text, and is there only because another needs it.
        gone.stream()
                .filter(unit -> catalog.unit(unit).isPlanned())
                .forEach(unit -> findings.add(SOURCE_CHANGED.about(catalog, unit, "It is gone.")));
        return findings;
    }

    private static String keyOf(Name name) {
        return Name.fold(name.qualified());
    }
}
