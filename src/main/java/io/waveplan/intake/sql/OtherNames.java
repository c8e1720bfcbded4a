package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Name;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import io.waveplan.intake.names.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The names that come to exist without a CREATE: a column's own sequence, a key's index, and the new name of a table or view. What uses
 * such a name needs the object that it comes from.
 */
final class OtherNames {
    private static final Words<Boolean> SERIAL =
            Words.setOf("serial bigserial smallserial serial2 serial4 serial8 identity");

    private final Map<Name, NameReference> owners = new HashMap<>();

    /** A name that a table or view brings with it. */
    record Entry(Name name, NameReference owner) {}

    /** Takes the scripts in the order in which they run. A name that an object has is no other name. */
    OtherNames(List<Script> scripts, Stream<Name> objects) {
        List<Entry> entries =
                scripts.stream().flatMap(script -> script.otherNames().stream()).toList();
        Set<Name> taken = new HashSet<>();
        if (!entries.isEmpty()) {
            objects.forEach(object -> taken.addAll(keys(object)));
        }
        for (Entry entry : entries) {
            NameReference owner = resolve(entry.owner);
            keys(entry.name).stream().filter(key -> !taken.contains(key)).forEach(key -> owners.put(key, owner));
        }
    }

    /** The names that a CREATE or ALTER of a table or view gives. */
    static List<Entry> in(Tokens statement, Header header, NameReference owner) {
        List<Entry> entries = new ArrayList<>();
        int end = header.end();
        if (statement.is(end, "rename") && statement.is(end + 1, Token.TO) && statement.isName(end + 2)) {
            entries.add(beside(owner, Dotted.at(statement, end + 2).name().simple()));
        }
        if (statement.is(end, Token.SET) && statement.is(end + 1, Token.SCHEMA) && statement.isName(end + 2)) {
            entries.add(
                    new Entry(Name.of("", statement.text(end + 2), owner.name().simple()), owner));
        }
        if (statement.dialect == Dialect.POSTGRESQL
                && statement.is(end + 1, Token.CONSTRAINT)
                && statement.isName(end + 2)
                && statement.isAny(end + 3, Token.PRIMARY, Token.UNIQUE)) {
            entries.add(beside(owner, statement.text(end + 2)));
        }
        boolean created = statement.is(end, Token.OPEN_PAREN);
        int column = end;
        for (int at = created ? end + 1 : end;
                at < statement.size() && statement.dialect.mayBe(Dialect.POSTGRESQL);
                at = statement.after(at)) {
            if (statement.isAny(
                    at - 1, Token.OPEN_PAREN, Token.COMMA, Token.ADD, Token.ALTER, Token.COLUMN, Token.EXISTS)) {
                column = statement.is(at, "generated") && statement.is(at - 1, Token.ADD) ? column : at;
            } else if (statement.isIn(at, SERIAL)) {
                entries.add(beside(owner, sequenceName(statement, owner, column, at + 1)));
            }
        }
        return entries;
    }

    /** The name in the options, if there are any; else the one that PostgreSQL gives. */
    private static String sequenceName(Tokens statement, NameReference table, int column, int options) {
        int option = statement.is(options, Token.OPEN_PAREN)
                ? statement.find(options + 1, Token.SEQUENCE, Token.CLOSE_PAREN)
                : -1;
        return statement.is(option, Token.SEQUENCE) && statement.isName(option + 2)
                ? Dotted.at(statement, option + 2).name().simple()
                : Spelling.bare(table.name().simple()) + "_" + Spelling.bare(statement.text(column)) + "_seq";
    }

    NameReference resolve(NameReference mention) {
        Usage usage = mention.usage();
        if (owners.isEmpty()
                || usage == null
                || usage.role() == NameRole.ROUTINE
                || (!usage.certain() && usage.role() != NameRole.ANY_OBJECT)) {
            return mention;
        }
        Name name = mention.name();
        return owners.getOrDefault(key(name.schema(), name), mention);
    }

    private static Entry beside(NameReference owner, String simple) {
        Scope scope = new Scope("", requireNonNull(owner.usage()).searchPath());
        return new Entry(scope.place(Name.of("", owner.name().schema(), simple)), owner);
    }

    /** A name is found with its schema, and without any. */
    private static List<Name> keys(Name name) {
        return List.of(key(name.schema().isEmpty() ? "public" : name.schema(), name), key("", name));
    }

    private static Name key(String schema, Name name) {
        return Name.of("", Spelling.key(schema), Spelling.key(name.simple()));
    }
}
