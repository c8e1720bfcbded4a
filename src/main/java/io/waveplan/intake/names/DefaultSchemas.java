package io.waveplan.intake.names;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Scripts often create their objects without a schema, in that of whoever runs them, while other scripts name it. This
 * finds such objects: for Oracle and Teradata under any schema, as those have no default one, and
 * otherwise under a schema most of whose unknown names fit them.
 */
final class DefaultSchemas {
    /** Fewer names may fit by chance, as an archive's tables are named like the live ones. */
    private static final int LEAST_NAMES = 3;

    private final NameResolver resolver;
    private final List<ReferenceTable> tables;
    private @Nullable Set<String> inferredSchemas;

    /** The key of the schema that the objects without one are surely in; empty if there is none. */
    private final String onlySchema;

    DefaultSchemas(NameResolver resolver, List<ReferenceTable> tables, Set<SqlDialect> dialects) {
        this.onlySchema = dialects.stream().anyMatch(dialect -> dialect.has(DialectTrait.DATABASES_ARE_SCHEMAS))
                ? onlyEmptySchema(resolver.objects())
                : "";
        this.resolver = resolver;
        this.tables = tables;
    }

    /** One script creates a database and chooses it, and then runs the others, which don't say where they are. */
    private static String onlyEmptySchema(List<Unit> objects) {
        List<String> created = objects.stream()
                .filter(unit -> unit.type().isContainer())
                .map(unit -> Identifiers.key(unit.name().simple()))
                .toList();
        boolean empty = created.size() == 1
                && objects.stream()
                        .noneMatch(unit -> Identifiers.key(unit.name().schema()).equals(created.get(0)));
        return empty ? created.get(0) : "";
    }

    /** The objects without a schema that a name means, which fits no object as it stands. */
    IntList find(NameReference mention, Name caller) {
        if (!mention.name().database().isEmpty()) {
            NameUsage usage = mention.usage();
            return usage != null && usage.mayNameDefaultDatabase()
                    ? findWithoutDatabase(mention)
                    : findPackageWithoutSchema(mention);
        }
        IntList found = findWithoutSchema(mention, caller);
        if (found.isEmpty()) {
            return found;
        }
        String schema = Identifiers.key(mention.name().schema());
        NameUsage usage = requireNonNull(mention.usage());
        // In a call of pay.net the first part is a package, unless it is known as a schema.
        boolean isSchema = usage.role() == NameRole.RELATION
                || (usage.certain() && usage.role() != NameRole.ROUTINE)
                || resolver.hasSchema(schema);
        boolean ofAnyOwner = usage.mayNameOwner() && isSchema;
        return ofAnyOwner || schema.equals(onlySchema) || inferredSchemas().contains(schema) ? found : IntList.of();
    }

    private IntList findWithoutDatabase(NameReference mention) {
        Name local = Name.of("", mention.name().schema(), mention.name().simple());
        IntList found = resolver.find(mention.named(local), NameResolver.NO_CALLER);
        boolean fits = found.intStream()
                .mapToObj(object -> resolver.objects().get(object).name())
                .allMatch(name -> name.database().isEmpty());
        return fits && resolver.systemNames.exclusionOf(mention.name()) == Exclusion.MISSING ? found : IntList.of();
    }

    /** Only a package can be meant by the middle of {@code hr.pay.net}, whatever else its owner has. */
    private IntList findPackageWithoutSchema(NameReference mention) {
        NameUsage usage = mention.usage();
        Name name = mention.name();
        if (usage == null || !usage.mayNameOwner() || resolver.systemNames.exclusionOf(name) != Exclusion.MISSING) {
            return IntList.of();
        }
        IntList found = resolver.find(
                NameReference.used(Name.of("", name.schema(), name.simple()), usage), NameResolver.NO_CALLER);
        boolean fits = found.intStream()
                .mapToObj(resolver.objects()::get)
                .allMatch(
                        unit -> unit.type().isPackage() && unit.name().schema().isEmpty());
        return fits ? found : IntList.of();
    }

    private IntList findWithoutSchema(NameReference mention, Name caller) {
        NameUsage usage = mention.usage();
        Name name = mention.name();
        if (usage == null
                || usage.role() == NameRole.MEMBER
                || name.schema().isEmpty()
                || !name.database().isEmpty()) {
            return IntList.of();
        }
        IntList found =
                resolver.find(NameReference.used(Name.of(name.simple()), usage), Name.of(caller.database(), "", ""));
        boolean withoutSchema = found.intStream()
                .allMatch(
                        object -> resolver.objects().get(object).name().schema().isEmpty());
        return !found.isEmpty()
                        && withoutSchema
                        && (resolver.systemNames.exclusionOf(name) == Exclusion.MISSING
                                || Identifiers.key(name.schema()).equals(onlySchema))
                ? found
                : IntList.of();
    }

    private Set<String> inferredSchemas() {
        if (inferredSchemas == null) {
            Map<String, Map<String, Boolean>> fitsBySchema = new HashMap<>();
            tables.stream()
                    .flatMap(table -> table.mentions().stream())
                    .filter(this::isUnknownTable)
                    .forEach(mention -> fitsBySchema
                            .computeIfAbsent(Identifiers.key(mention.name().schema()), first -> new HashMap<>())
                            .put(
                                    Identifiers.key(mention.name().simple()),
                                    !findWithoutSchema(mention, NameResolver.NO_CALLER)
                                            .isEmpty()));
            fitsBySchema.values().removeIf(names -> {
                int fitting = Collections.frequency(names.values(), true);
                return fitting < LEAST_NAMES || 2 * fitting <= names.size();
            });
            inferredSchemas = fitsBySchema.keySet();
        }
        return inferredSchemas;
    }

    private boolean isUnknownTable(NameReference mention) {
        NameUsage usage = mention.usage();
        return usage != null
                && usage.role() == NameRole.RELATION
                && mention.name().database().isEmpty()
                && resolver.find(mention, NameResolver.NO_CALLER).isEmpty();
    }
}
