package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.Mention;
import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import io.waveplan.intake.names.Usage;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Notes what the CREATE, ALTER and DROP statements of one script do. */
final class Definitions {
    static final String NEVER_CLOSED = "a quote or comment is never closed";

    final Script script;
    private final Consumer<Script.Created> listener;

    /** The temporary tables of the script itself, whose indexes and constraints are no more planned than they are. */
    private final Set<String> ownTemporaries = new HashSet<>();

    Definitions(Script script, Consumer<Script.Created> listener) {
        this.script = script;
        this.listener = listener;
    }

    void add(Tokens statement, int line, Scope scope) {
        if (statement.is(statement.size() - 1, Token.UNCLOSED)) {
            script.cannotRead(line, NEVER_CLOSED);
        }
        if (statement.is(0, Token.DROP)) {
            drop(statement, scope);
            return;
        }
        Header header = Header.of(statement);
        if (header == null) {
            passOver(statement, line);
        } else if (header.temporary()) {
            ownTemporaries.add(requireNonNull(header.name()).lastKey());
            script.temporaries().add(requireNonNull(header.name()).lastKey());
        } else if (header.alters()) {
            alter(statement, header, scope);
        } else {
            create(statement, header, line, scope, DefinitionScanner.scan(statement, header, scope));
        }
    }

    /** Takes a string that starts a CREATE. It gives an object if the name is surely whole. */
    void addStart(Tokens start, int line, Scope scope) {
        Header header = Header.of(start);
        if (!Header.isOfPlannedKind(start) || (header != null && header.temporary())) {
            return;
        }
        if (header == null
                || header.name() == null
                || !start.isAny(header.end(), Token.OPEN_PAREN, Token.AS, Token.IS, Token.ON, Token.VARIABLE)) {
            script.cannotRead(line, "a CREATE is put together as the script runs");
            return;
        }
        Scan scan = DefinitionScanner.scan(start, header, scope);
        create(start, header, line, scope, new Scan(scan.uses(), List.of(Doubt.BUILT.sentence), scan.temporaries()));
    }

    private void passOver(Tokens statement, int line) {
        if (statement.is(0, Token.ALTER)) {
            return;
        }
        int word = Header.kindWord(statement, 0);
        if (Header.isOfPlannedKind(statement)
                || !statement.at(word).isWord()
                || !StringUtils.isAlpha(statement.text(word))) {
            script.cannotRead(line, "a CREATE has no name that can be read");
            return;
        }
        // PARTITION FUNCTION, DATABASE SCOPED and XML SCHEMA would mislead without their other word.
        int last = statement.isAny(word, Token.PARTITION, Token.DATABASE)
                        && statement.at(word + 1).isWord()
                ? word + 1
                : word;
        String kind = IntStream.rangeClosed(statement.skip(1, Token.OR, Token.REPLACE, Token.ALTER), last)
                .mapToObj(statement::text)
                .collect(Collectors.joining(" "));
        script.otherKinds().merge(kind.toUpperCase(Locale.ROOT), 1, Integer::sum);
    }

    private void create(Tokens statement, Header header, int line, Scope scope, Scan scan) {
        Kind kind = header.kind();
        Dotted table = header.table(statement);
        if (table != null
                && (table.name().isTemporary() || (table.isSimple() && ownTemporaries.contains(table.lastKey())))) {
            return;
        }
        Name name = nameOf(statement, header, table, scope);
        if (kind == Kind.TABLE) {
            script.otherNames()
                    .addAll(OtherNames.in(
                            statement, header, Mention.used(name, new Usage(NameRole.RELATION, true, List.of()))));
        }
        Unit unit = Unit.of("", name, kind.type())
                .definedBy(script.file(), new Definition(line, statement.sql(), scan.doubts()));
        Script.Created created = new Script.Created(
                unit,
                statement.dialect,
                identityOf(name, kind, statement.dialect),
                variantOf(statement, header, table),
                table == null
                        ? null
                        : identityOf(scope.place(table.name()), Kind.TABLE, statement.dialect)
                                .name(),
                statement.is(Header.kindWord(statement, 0) + 1, Token.IF),
                scan.uses());
        script.statements().add(created);
        if (BareCalls.canCall(statement, header)) {
            script.bareFunctions().add(Spelling.key(name.simple()));
        }
        script.temporaries().addAll(scan.temporaries());
        listener.accept(created);
    }

    /** An object without a schema is in the default one. Oracle's PUBLIC synonyms are beside the user's own. */
    private static Script.Identity identityOf(Name name, Kind kind, Dialect dialect) {
        String schema = dialect.identity(name.schema());
        boolean inDefault = schema.equals("dbo") || (schema.equals("public") && kind != Kind.SYNONYM);
        return new Script.Identity(
                Name.of(dialect.identity(name.database()), inDefault ? "" : schema, dialect.identity(name.simple())),
                kind.type());
    }

    private static String variantOf(Tokens statement, Header header, @Nullable Dotted table) {
        if (table != null) {
            return statement.dialect == Dialect.PLSQL ? "" : table.lastKey();
        }
        return Signature.tellsApart(header.kind(), statement.dialect) ? Signature.of(statement, header.end()) : "";
    }

    private static Name nameOf(Tokens statement, Header header, @Nullable Dotted table, Scope scope) {
        Dotted given = header.name();
        Name name = given == null ? Name.of(indexName(statement, header, table)) : given.name();
        return switch (header.kind()) {
            case DATABASE -> Name.of(name.simple());
            case SCHEMA -> Name.of(name.schema().isEmpty() ? scope.database() : name.schema(), "", name.simple());
            case DB_LINK -> Name.of(String.join(".", requireNonNull(given).parts()));
            default ->
                scope.place(
                        table == null || !name.schema().isEmpty()
                                ? name
                                : Name.of(table.name().database(), table.name().schema(), name.simple()));
        };
    }

    /** An index without a name gets the one that PostgreSQL gives an index on plain columns. */
    private static String indexName(Tokens statement, Header header, @Nullable Dotted table) {
        StringJoiner name = new StringJoiner("_", "", "_idx").add(table == null ? "" : table.lastKey());
        int open = statement.find(header.end(), Token.OPEN_PAREN);
        for (int at = open + 1; at < statement.after(open) - 1; at++) {
            if (statement.isName(at) && statement.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA)) {
                name.add(Spelling.key(statement.text(at)));
            }
        }
        return name.toString();
    }

    private void alter(Tokens statement, Header header, Scope scope) {
        Dotted name = header.name();
        if (name == null) {
            return;
        }
        script.otherNames().addAll(OtherNames.in(statement, header, mention(name, NameRole.RELATION, scope)));
        if ((!header.kind().isTable() && header.kind() != Kind.TYPE)
                || (name.isSimple() && ownTemporaries.contains(name.lastKey()))) {
            return;
        }
        Alteration alteration = Alteration.of(statement, header);
        if (alteration == Alteration.INCIDENTAL && header.kind() != Kind.TYPE) {
            return;
        }
        NameRole role = header.kind() == Kind.TYPE ? NameRole.TYPE : NameRole.RELATION;
        int partition = header.end() + 2;
        boolean attaches = statement.is(header.end(), Token.ATTACH) && statement.isName(partition);
        Dotted object = attaches ? Dotted.at(statement, partition) : name;
        List<Use> uses = attaches
                ? List.of(new Use(mention(name, role, scope), Verb.PARTITION.word))
                : DefinitionScanner.scan(statement, header, scope).uses();
        Script.Identity identity = identityOf(scope.place(object.name()), header.kind(), statement.dialect);
        script.statements()
                .add(new Script.Altered(
                        script.file(), mention(object, role, scope), identity, alteration, statement.sql(), uses));
    }

    private void drop(Tokens statement, Scope scope) {
        Header header = Header.at(statement, 1);
        while (header != null && header.name() != null) {
            Kind kind = header.kind();
            Dotted table = header.table(statement);
            String variant = table != null
                    ? variantOf(statement, header, table)
                    : statement.is(header.end(), Token.OPEN_PAREN) ? Signature.of(statement, header.end()) : null;
            Script.Identity identity = identityOf(nameOf(statement, header, table, scope), kind, statement.dialect);
            script.statements().add(new Script.Dropped(script.file(), kind, identity, variant));
            int comma = statement.skipParentheses(header.end());
            Dotted next = statement.is(comma, Token.COMMA) && statement.isName(comma + 1)
                    ? Dotted.at(statement, comma + 1)
                    : null;
            header = next == null ? null : new Header(kind, next, next.end(), false, false);
        }
    }

    private static Mention mention(Dotted dotted, NameRole role, Scope scope) {
        Name name = new Scope(scope.database(), List.of()).place(dotted.name());
        return Mention.used(name, new Usage(role, true, scope.searchPath()));
    }
}
