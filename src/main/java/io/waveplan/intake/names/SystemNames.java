package io.waveplan.intake.names;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.names.BuiltInKind;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameUsage;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The names that are no object of the estate, and aren't missing from it either. Where an input doesn't show which database it
 * is from, the built-in names of every dialect count.
 */
final class SystemNames {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w++");
    private static final Map<Set<SqlDialect>, SystemNames> BY_DIALECTS = new ConcurrentHashMap<>();

    private final Predicate<String> systemSchemas;
    private final Predicate<String> globalObjects;
    private final Predicate<String> unqualifiedObjects;
    private final Predicate<String> commonFunctions;
    private final Predicate<String> suppliedDatabases;
    private final Predicate<String> suppliedPackages;
    private final Predicate<String> suppliedObjects;
    private final Predicate<String> qualifiedObjects;

    private SystemNames(Set<SqlDialect> dialects) {
        this.systemSchemas = ofAny(dialects, BuiltInKind.SYSTEM_SCHEMA);
        this.globalObjects = ofAny(dialects, BuiltInKind.GLOBAL_OBJECT);
        this.unqualifiedObjects = ofAny(dialects, BuiltInKind.UNQUALIFIED_OBJECT);
        this.commonFunctions = ofAny(dialects, BuiltInKind.COMMON_FUNCTION);
        this.suppliedDatabases = ofAny(dialects, BuiltInKind.SUPPLIED_DATABASE);
        this.qualifiedObjects = ofAny(dialects, BuiltInKind.QUALIFIED_OBJECT);
        this.suppliedPackages = ofAny(dialects, BuiltInKind.SUPPLIED_PACKAGE);
        this.suppliedObjects = ofAny(dialects, BuiltInKind.SUPPLIED_OBJECT).or(suppliedPackages);
    }

    /** The names of these dialects or, for none or only the generic one, of all. */
    static SystemNames of(Set<SqlDialect> known) {
        Set<SqlDialect> dialects = known.stream().allMatch(SqlDialect::isGeneric)
                ? DatabaseTypes.all().stream().map(DatabaseType::sqlDialect).collect(Collectors.toSet())
                : known;
        return BY_DIALECTS.computeIfAbsent(dialects, SystemNames::new);
    }

    /** Why an undeclared name is left out of the plan. */
    Exclusion exclusionOf(Name name) {
        if (name.isTemporary()) {
            return Exclusion.TEMP_TABLE;
        }
        return isOfSystem(name) || isSupplied(name) ? Exclusion.BUILT_IN : Exclusion.MISSING;
    }

    /** Whether the database has the name in every scope, so that no object in another schema is meant. */
    boolean isAlwaysInScope(NameReference reference) {
        Name name = reference.name();
        NameUsage usage = reference.usage();
        boolean function = usage != null
                && !usage.certain()
                && name.schema().isEmpty()
                && commonFunctions.test(Identifiers.key(name.simple()));
        return function || name.isTemporary() || isOfSystem(name);
    }

    private boolean isOfSystem(Name name) {
        String simple = Identifiers.key(name.simple());
        String schema = Identifiers.key(name.schema());
        return systemSchemas.test(schema)
                || (NameResolver.DEFAULT_SCHEMAS.contains(schema) && globalObjects.test(simple))
                || (schema.isEmpty() && unqualifiedObjects.test(simple));
    }

    private boolean isSupplied(Name name) {
        String schema = Identifiers.key(name.schema());
        return suppliedDatabases.test(Identifiers.key(name.database()))
                || suppliedPackages.test(schema)
                || qualifiedObjects.test(schema + "." + Identifiers.key(name.simple()))
                || (NameResolver.DEFAULT_SCHEMAS.contains(schema)
                        && suppliedObjects.test(Identifiers.key(name.simple())));
    }

    /** Plain names are looked up in a set, which is much faster than trying each. */
    private static Predicate<String> ofAny(Set<SqlDialect> dialects, BuiltInKind kind) {
        Set<String> names = new HashSet<>();
        StringJoiner expressions = new StringJoiner("|");
        Stream.concat(Stream.of(SqlDialect.GENERIC), dialects.stream())
                .flatMap(dialect -> Stream.of(StringUtils.split(dialect.builtInNames(kind))))
                .forEach(entry -> {
                    if (PLAIN_NAME.matcher(entry).matches()) {
                        names.add(entry);
                    } else {
                        expressions.add("(?:" + entry + ")");
                    }
                });
        Predicate<String> isPlain = names::contains;
        return expressions.length() == 0
                ? isPlain
                : isPlain.or(Pattern.compile(expressions.toString()).asMatchPredicate());
    }
}
