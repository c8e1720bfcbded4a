package io.waveplan.intake.scripts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.intake.names.NameReference;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.statements.ChosenNames;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The names that come to exist without a CREATE: a column's own sequence, a key's index, a table's partitions, and
 * the tables of an external schema. What uses
 * such a name needs the object that it comes from.
 */
final class ImplicitNames {
    private static final WordTable<Boolean> SERIAL =
            WordTable.setOf("serial bigserial smallserial serial2 serial4 serial8 identity");

    /** An implicit name that ends so stands for all that start with it. */
    private static final String PARTITIONS = "_1_prt_";

    /** An implicit name that stands for every table of its schema. */
    private static final String ALL_TABLES = "*";

    private final Map<Name, NameReference> owners = new HashMap<>();
    private final Set<Name> taken = new HashSet<>();

    /** A name that a table or view brings with it. */
    record ImplicitName(Name name, NameReference owner) {}

    /** Takes the scripts in the order in which they run. A name that an object has is no implicit one. */
    ImplicitNames(List<ParsedScript> scripts, Stream<Name> objects) {
        List<ImplicitName> entries = scripts.stream()
                .flatMap(script -> script.implicitNames().stream())
                .toList();
        if (!entries.isEmpty()) {
            objects.forEach(object -> taken.addAll(keys(object)));
        }
        for (ImplicitName entry : entries) {
            NameReference owner = resolve(entry.owner);
            keys(entry.name).stream().filter(key -> !taken.contains(key)).forEach(key -> owners.put(key, owner));
        }
    }

    /** The names that a CREATE or ALTER of a table or view gives. */
    static List<ImplicitName> givenBy(Tokens statement, DdlHeader header, NameReference owner) {
        List<ImplicitName> entries = new ArrayList<>();
        int end = header.end();
        if (statement.dialect().has(DialectTrait.CONSTRAINTS_NAME_INDEXES)
                && statement.is(end + 1, Token.CONSTRAINT)
                && statement.isName(end + 2)
                && statement.isAny(end + 3, Token.PRIMARY, Token.UNIQUE)) {
            entries.add(inSchemaOf(owner, statement.text(end + 2)));
        }
        if (statement.dialect().has(DialectTrait.NUMBERED_PARTITION_TABLES)
                && statement.occursFrom(end, Token.PARTITION)) {
            entries.add(inSchemaOf(owner, Identifiers.unquote(owner.name().simple()) + PARTITIONS));
        }
        boolean created = statement.is(end, Token.OPEN_PAREN);
        int column = end;
        for (int at = created ? end + 1 : end;
                at < statement.size() && statement.dialect().mayHave(DialectTrait.IMPLICIT_SEQUENCES);
                at = statement.after(at)) {
            if (statement.isAny(
                    at - 1, Token.OPEN_PAREN, Token.COMMA, Token.ADD, Token.ALTER, Token.COLUMN, Token.EXISTS)) {
                column = statement.is(at, "generated") && statement.is(at - 1, Token.ADD) ? column : at;
            } else if (statement.isIn(at, SERIAL)) {
                entries.add(inSchemaOf(owner, sequenceName(statement, owner, column, at + 1)));
            }
        }
        return entries;
    }

    /** The names that the CREATE of a schema gives. */
    static List<ImplicitName> givenBySchema(Tokens statement, Name schema) {
        return statement.dialect().has(DialectTrait.EXTERNAL_SCHEMAS) && statement.is(1, Token.EXTERNAL)
                ? List.of(new ImplicitName(
                        Name.of("", schema.simple(), ALL_TABLES), NameReference.of(schema, ObjectType.SCHEMA)))
                : List.of();
    }

    /** The name in the options, if there are any; else the one that PostgreSQL gives. */
    private static String sequenceName(Tokens statement, NameReference table, int column, int options) {
        int option = statement.is(options, Token.OPEN_PAREN)
                ? statement.find(options + 1, Token.SEQUENCE, Token.CLOSE_PAREN)
                : -1;
        return statement.is(option, Token.SEQUENCE) && statement.isName(option + 2)
                ? QualifiedName.at(statement, option + 2).name().simple()
                : ChosenNames.ofSequence(statement, table.name().simple(), statement.text(column));
    }

    /** Follows the renaming of such a name, and says whether it was one. */
    boolean rename(NameReference before, Name after) {
        NameReference owner = resolve(before);
        if (owner.equals(before)) {
            return false;
        }
        keys(inSchemaOf(before.named(after), after.simple()).name).forEach(key -> owners.put(key, owner));
        return true;
    }

    NameReference resolve(NameReference reference) {
        NameUsage usage = reference.usage();
        if (owners.isEmpty()
                || usage == null
                || usage.role() == NameRole.ROUTINE
                || (!usage.certain() && usage.role() != NameRole.ANY_OBJECT)) {
            return reference;
        }
        Name name = reference.name();
        Name key = key(name.schema(), name);
        NameReference owner = owners.get(key);
        if (owner != null || taken.contains(key)) {
            return requireNonNullElse(owner, reference);
        }
        int partition = key.simple().indexOf(PARTITIONS);
        if (partition > 0) {
            owner = owners.get(Name.of("", key.schema(), key.simple().substring(0, partition) + PARTITIONS));
        }
        if (owner == null && !key.schema().isEmpty() && !key.simple().equals(ALL_TABLES)) {
            owner = owners.get(Name.of("", key.schema(), ALL_TABLES));
        }
        return requireNonNullElse(owner, reference);
    }

    private static ImplicitName inSchemaOf(NameReference owner, String simple) {
        NameScope scope = new NameScope("", requireNonNull(owner.usage()).searchPath());
        return new ImplicitName(scope.qualify(Name.of("", owner.name().schema(), simple)), owner);
    }

    /** A name is found with its schema, and without any. */
    private static List<Name> keys(Name name) {
        return List.of(key(name.schema().isEmpty() ? "public" : name.schema(), name), key("", name));
    }

    private static Name key(String schema, Name name) {
        return Name.of("", Identifiers.key(schema), Identifiers.key(name.simple()));
    }
}
