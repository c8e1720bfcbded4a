package io.waveplan.intake.sql;

import io.waveplan.estate.Name;
import io.waveplan.intake.names.Mention;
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
 * The names that come to exist without a CREATE: a column's own sequence, and the new name of a table or view. What uses
 * such a name needs the object that it comes from.
 */
final class OtherNames {
    private static final Words<Boolean> SERIAL =
            Words.setOf("serial bigserial smallserial serial2 serial4 serial8 identity");

    private final Map<Name, Mention> owners = new HashMap<>();

    /** A name that a table or view brings with it. */
    record Entry(Name name, Mention owner) {}

    /** Takes the scripts in the order in which they run. A name that an object has is no other name. */
    OtherNames(List<Script> scripts, Stream<Name> objects) {
        List<Entry> entries =
                scripts.stream().flatMap(script -> script.otherNames().stream()).toList();
        Set<Name> taken = new HashSet<>();
        if (!entries.isEmpty()) {
            objects.forEach(object -> taken.addAll(keys(object)));
        }
        for (Entry entry : entries) {
            Mention owner = resolve(entry.owner);
            keys(entry.name).stream().filter(key -> !taken.contains(key)).forEach(key -> owners.put(key, owner));
        }
    }

    /** The names that a CREATE or ALTER of a table or view gives. */
    static List<Entry> in(Tokens statement, Header header, Mention owner) {
        List<Entry> entries = new ArrayList<>();
        int end = header.end();
        if (statement.is(end, "rename") && statement.is(end + 1, Token.TO) && statement.isName(end + 2)) {
            entries.add(beside(owner, Dotted.at(statement, end + 2).name().simple()));
        }
        if (statement.is(end, Token.SET) && statement.is(end + 1, Token.SCHEMA) && statement.isName(end + 2)) {
            entries.add(
                    new Entry(Name.of("", statement.text(end + 2), owner.name().simple()), owner));
        }
        boolean created = statement.is(end, Token.OPEN_PAREN);
        int column = end;
        for (int at = created ? end + 1 : end;
                at < statement.size() && statement.dialect.mayBe(Dialect.POSTGRESQL);
                at = statement.after(at)) {
            if (statement.isAny(
                    at - 1, Token.OPEN_PAREN, Token.COMMA, Token.ADD, Token.ALTER, Token.COLUMN, Token.EXISTS)) {
                column = at;
            } else if (statement.isIn(at, SERIAL)) {
                boolean named = statement.is(at + 2, Token.SEQUENCE)
                        && statement.is(at + 3, "name")
                        && statement.isName(at + 4);
                entries.add(beside(
                        owner,
                        named
                                ? Dotted.at(statement, at + 4).name().simple()
                                : Spelling.bare(owner.name().simple()) + "_" + Spelling.bare(statement.text(column))
                                        + "_seq"));
            }
        }
        return entries;
    }

    Mention resolve(Mention mention) {
        Usage usage = mention.usage();
        if (owners.isEmpty() || usage == null || !usage.certain() || usage.role() == NameRole.ROUTINE) {
            return mention;
        }
        Name name = mention.name();
        return owners.getOrDefault(key(name.schema(), name), mention);
    }

    private static Entry beside(Mention owner, String simple) {
        return new Entry(Name.of("", owner.name().schema(), simple), owner);
    }

    /** A name is found with its schema, and without any. */
    private static List<Name> keys(Name name) {
        return List.of(key(name.schema().isEmpty() ? "public" : name.schema(), name), key("", name));
    }

    private static Name key(String schema, Name name) {
        return Name.of("", Spelling.key(schema), Spelling.key(name.simple()));
    }
}
