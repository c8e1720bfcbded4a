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
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The names that are no object of the estate, and aren't missing from it either. Most inputs don't say which database they
 * are from, so the built-in names of every dialect count.
 */
final class SystemNames {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w++");

    private static final Predicate<String> SYSTEM_SCHEMAS = ofAnyDialect(BuiltInKind.SYSTEM_SCHEMA);
    private static final Predicate<String> GLOBAL_OBJECTS = ofAnyDialect(BuiltInKind.GLOBAL_OBJECT);
    private static final Predicate<String> UNQUALIFIED_OBJECTS = ofAnyDialect(BuiltInKind.UNQUALIFIED_OBJECT);
    private static final Predicate<String> COMMON_FUNCTIONS = ofAnyDialect(BuiltInKind.COMMON_FUNCTION);
    private static final Predicate<String> SUPPLIED_DATABASES = ofAnyDialect(BuiltInKind.SUPPLIED_DATABASE);
    private static final Predicate<String> SUPPLIED_PACKAGES = ofAnyDialect(BuiltInKind.SUPPLIED_PACKAGE);
    private static final Predicate<String> SUPPLIED_OBJECTS =
            ofAnyDialect(BuiltInKind.SUPPLIED_OBJECT).or(SUPPLIED_PACKAGES);

    private SystemNames() {}

    /** Why an undeclared name is left out of the plan. */
    static Exclusion exclusionOf(Name name) {
        if (name.isTemporary()) {
            return Exclusion.TEMP_TABLE;
        }
        return isOfSystem(name) || isSupplied(name) ? Exclusion.BUILT_IN : Exclusion.MISSING;
    }

    /** Whether the database has the name in every scope, so that no object in another schema is meant. */
    static boolean isAlwaysInScope(NameReference reference) {
        Name name = reference.name();
        NameUsage usage = reference.usage();
        boolean function = usage != null
                && !usage.certain()
                && name.schema().isEmpty()
                && COMMON_FUNCTIONS.test(Identifiers.key(name.simple()));
        return function || name.isTemporary() || isOfSystem(name);
    }

    private static boolean isOfSystem(Name name) {
        String simple = Identifiers.key(name.simple());
        String schema = Identifiers.key(name.schema());
        return SYSTEM_SCHEMAS.test(schema)
                || (NameResolver.DEFAULT_SCHEMAS.contains(schema) && GLOBAL_OBJECTS.test(simple))
                || (schema.isEmpty() && UNQUALIFIED_OBJECTS.test(simple));
    }

    private static boolean isSupplied(Name name) {
        String schema = Identifiers.key(name.schema());
        return SUPPLIED_DATABASES.test(Identifiers.key(name.database()))
                || SUPPLIED_PACKAGES.test(schema)
                || (NameResolver.DEFAULT_SCHEMAS.contains(schema)
                        && SUPPLIED_OBJECTS.test(Identifiers.key(name.simple())));
    }

    /** Plain names are looked up in a set, which is much faster than trying each. */
    private static Predicate<String> ofAnyDialect(BuiltInKind kind) {
        Set<String> names = new HashSet<>();
        StringJoiner expressions = new StringJoiner("|");
        Stream.concat(
                        Stream.of(SqlDialect.GENERIC),
                        DatabaseTypes.all().stream().map(DatabaseType::sqlDialect))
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
