package io.waveplan.projects.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TargetType;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.projects.model.catalog.DependencyAmendments;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a project is about.
 *
 * @param source the system that is left, in any words. It is for people, and decides nothing
 * @param generationOptions null until drafts have been generated
 * @param lossesByTarget the kinds of loss that an admin has accepted, by the id of the vendor that they were accepted for
 */
public record ProjectSettings(
        String code,
        String name,
        String workspace,
        @Nullable String description,
        @Nullable String source,
        @Nullable TargetType target,
        CatalogScope scope,
        @Nullable LocalDate cutoverDate,
        DependencyAmendments amendments,
        @JsonProperty("recipe") @Nullable GenerationOptions generationOptions,
        Map<String, Set<LossKind>> lossesByTarget,
        ProjectDatabases databases) {

    public ProjectSettings {
        // Stored settings may have none.
        amendments = requireNonNullElse(amendments, DependencyAmendments.NONE);
        databases = requireNonNullElse(databases, ProjectDatabases.assumedFrom(source));
        lossesByTarget = requireNonNullElse(lossesByTarget, Map.of());
    }

    /**
     * Tells what lies inside the scope, where an empty list takes in all. A unit that names no schema is outside of none,
     * and any code may call a helper.
     */
    public Predicate<Unit> scopeFilter() {
        Set<String> inDatabases = scope.databases().stream().map(Name::fold).collect(Collectors.toSet());
        Set<String> inSchemas = scope.schemas().stream().map(Name::fold).collect(Collectors.toSet());
        return unit -> {
            Name name = unit.name();
            String database = unit.type().equals(ObjectType.DATABASE) ? name.simple() : name.database();
            String schema = unit.type().equals(ObjectType.SCHEMA) ? name.simple() : name.schema();
            boolean inSchema = holds(inSchemas, schema) || inSchemas.contains(Name.fold(database + "." + schema));
            return unit.helper() || (holds(inDatabases, database) && inSchema);
        };
    }

    private static boolean holds(Set<String> names, String name) {
        return names.isEmpty() || name.isEmpty() || names.contains(Name.fold(name));
    }

    public ProjectSettings with(DependencyAmendments next) {
        return new ProjectSettings(
                code,
                name,
                workspace,
                description,
                source,
                target,
                scope,
                cutoverDate,
                next,
                generationOptions,
                lossesByTarget,
                databases);
    }

    public ProjectSettings with(@Nullable GenerationOptions next) {
        return new ProjectSettings(
                code,
                name,
                workspace,
                description,
                source,
                target,
                scope,
                cutoverDate,
                amendments,
                next,
                lossesByTarget,
                databases);
    }

    public ProjectSettings withLosses(Map<String, Set<LossKind>> next) {
        return new ProjectSettings(
                code,
                name,
                workspace,
                description,
                source,
                target,
                scope,
                cutoverDate,
                amendments,
                generationOptions,
                next,
                databases);
    }

    public ProjectSettings withTarget(@Nullable TargetType next) {
        return new ProjectSettings(
                code,
                name,
                workspace,
                description,
                source,
                next,
                scope,
                cutoverDate,
                amendments,
                generationOptions,
                lossesByTarget,
                databases);
    }

    public ProjectSettings with(ProjectDatabases next) {
        return new ProjectSettings(
                code,
                name,
                workspace,
                description,
                source,
                target,
                scope,
                cutoverDate,
                amendments,
                generationOptions,
                lossesByTarget,
                next);
    }

    /** Those that are accepted for the present target. */
    public Set<LossKind> acceptedLosses() {
        return target == null ? Set.of() : lossesByTarget.getOrDefault(target.id(), Set.of());
    }

    /** Whether a registry's converted SQL is for the target, or may turn out to be. */
    public boolean usesRegistrySql() {
        return target == null || target.isTargetOfRegistries();
    }

    /** False where the source is known to be of the target's vendor. */
    public boolean needsConversion() {
        return target == null || !target.equals(databases.sourceType());
    }
}
