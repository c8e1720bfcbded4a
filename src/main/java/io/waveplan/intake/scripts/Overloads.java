package io.waveplan.intake.scripts;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.intake.scripts.ParsedScript.ObjectKey;
import io.waveplan.intake.scripts.ParsedScript.ScriptAlter;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.intake.scripts.ParsedScript.ScriptDrop;
import io.waveplan.intake.scripts.ParsedScript.ScriptStatement;
import io.waveplan.sql.names.Identifiers;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Gives each overload one signature. One statement may write the schema of a parameter's type and the next not, while
 * two schemas may each have a type of that name.
 */
final class Overloads {
    private static final Pattern QUALIFIER = Pattern.compile("(?s)(?<=^|, )\"(.*?)\"\\.");
    private static final Pattern COMMA = Pattern.compile(", ");
    private static final Set<String> ROUTINES = Set.of("FUNCTION", "PROCEDURE");
    private static final Set<String> TYPES = Set.of("TYPE", "TABLE", "EXTERNAL_TABLE", "VIEW", "MATERIALIZED_VIEW");
    private static final String DEFAULT_SCHEMA = "public";

    /** Those that the scripts create, or name with a schema in a routine's definition. */
    private final Set<String> types = new HashSet<>();

    Overloads(List<ParsedScript> scripts) {
        scripts.stream().flatMap(script -> script.creates().stream()).forEach(created -> {
            ObjectType type = created.key().type();
            Name name = created.unit().name();
            if (TYPES.contains(type.category())) {
                types.add(qualified(
                        name.schema().isEmpty() ? DEFAULT_SCHEMA : name.schema(), Identifiers.key(name.simple())));
            } else if (ROUTINES.contains(type.category())) {
                parameters(created.variant()).map(Overloads::element).forEach(types::add);
            }
        });
    }

    /** How the variants of one name are listed: as in a catalog, with schemas only if nothing else tells them apart. */
    static UnaryOperator<String> listingOf(List<String> variants) {
        UnaryOperator<String> brief = variant -> QUALIFIER.matcher(variant).replaceAll("");
        return variants.size() == 1 || variants.stream().map(brief).distinct().count() == variants.size()
                ? brief
                : variant -> QUALIFIER.matcher(variant).replaceAll("$1.");
    }

    /** The statement, with the schema that its search path gives to each type in a routine's signature. */
    ScriptStatement resolve(ScriptStatement statement) {
        if (statement instanceof ScriptCreate create && isRoutine(create.key())) {
            List<String> path = create.references().stream()
                    .map(reference -> reference.usage().searchPath())
                    .findFirst()
                    .orElse(List.of());
            return create.withVariant(requireNonNull(resolve(create.variant(), path)));
        }
        if (statement instanceof ScriptDrop drop && isRoutine(drop.key())) {
            String variant = resolve(drop.variant(), drop.searchPath());
            return new ScriptDrop(drop.file(), drop.kind(), drop.key(), variant, drop.searchPath());
        }
        if (statement instanceof ScriptSetting setting
                && isRoutine(setting.alter().key())) {
            String variant = resolve(setting.variant(), pathOf(setting.alter()));
            return new ScriptSetting(setting.alter(), setting.subjects(), variant, setting.isComment());
        }
        if (statement instanceof ScriptRename rename && isRoutine(rename.alter().key())) {
            String variant = resolve(rename.variant(), pathOf(rename.alter()));
            return new ScriptRename(rename.renaming(), rename.alter(), variant, rename.dialect());
        }
        return statement;
    }

    private @Nullable String resolve(@Nullable String signature, List<String> path) {
        return signature == null
                ? null
                : parameters(signature)
                        .map(type -> Stream.concat(path.stream(), Stream.of(DEFAULT_SCHEMA))
                                .map(schema -> qualified(schema, type))
                                .filter(each -> types.contains(element(each)))
                                .findFirst()
                                .orElse(type))
                        .collect(Collectors.joining(", "));
    }

    private static boolean isRoutine(ObjectKey key) {
        return ROUTINES.contains(key.type().category());
    }

    private static List<String> pathOf(ScriptAlter alter) {
        return requireNonNull(alter.object().usage()).searchPath();
    }

    private static Stream<String> parameters(String signature) {
        return Stream.of(COMMA.split(signature, -1));
    }

    private static String element(String type) {
        return Strings.CS.removeEnd(type, "[]");
    }

    private static String qualified(String schema, String type) {
        return '"' + Identifiers.key(schema) + "\"." + type;
    }
}
