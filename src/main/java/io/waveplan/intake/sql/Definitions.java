package io.waveplan.intake.sql;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import io.waveplan.intake.names.Usage;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Notes what the CREATE, ALTER and DROP statements of one script do. */
final class Definitions {
    static final String NEVER_CLOSED = "a quote or comment is never closed";

    final Script script;
    private final Pipeline pipeline;
    private final Consumer<Script.Created> listener;

    /** The temporary tables of the script itself, whose indexes and constraints are no more planned than they are. */
    private final Set<String> ownTemporaries = new HashSet<>();

    Definitions(Script script, Executor workers, Consumer<Script.Created> listener) {
        this.script = script;
        this.pipeline = new Pipeline(workers);
        this.listener = listener;
    }

    void add(Tokens statement, int line, Scope scope) {
        if (statement.is(statement.size() - 1, Token.UNCLOSED)) {
            script.cannotRead(line, NEVER_CLOSED);
        }
        pipeline.add(statement.length(), () -> read(statement, line, scope));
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
        pipeline.add(start.length(), () -> {
            Scan scan = DefinitionScanner.scan(start, header, scope);
            return create(
                    start,
                    header,
                    line,
                    scope,
                    new Scan(scan.uses(), List.of(Doubt.BUILT.sentence), scan.temporaries()));
        });
    }

    Script finish() {
        pipeline.finish();

        return script;
    }

    /** Scans a CREATE on any thread. What it gives changes the script, and so has to run in its turn. */
    private Runnable read(Tokens statement, int line, Scope scope) {
        if (statement.is(0, Token.DROP)) {
            return () -> drop(statement, scope);
        }
        Header header = Header.of(statement);
        if (header == null) {
            return () -> passOver(statement, line);
        }
        if (header.temporary()) {
            return () -> {
                ownTemporaries.add(requireNonNull(header.name()).lastKey());
                script.temporaries().add(requireNonNull(header.name()).lastKey());
            };
        }
        return header.alters()
                ? () -> alter(statement, header, scope)
                : create(statement, header, line, scope, DefinitionScanner.scan(statement, header, scope));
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
        String kind = statement.is(statement.size() - 1, Token.JAVA)
                ? "JAVA SOURCE"
                : IntStream.rangeClosed(statement.skip(1, Token.OR, Token.REPLACE, Token.ALTER), last)
                        .mapToObj(statement::text)
                        .collect(Collectors.joining(" "));
        script.otherKinds().merge(kind.toUpperCase(Locale.ROOT), 1, Integer::sum);
    }

    private Runnable create(Tokens statement, Header header, int line, Scope scope, Scan scan) {
        Kind kind = header.kind();
        Dotted table = header.table(statement);
        Name name = header.objectName(statement, scope);
        List<OtherNames.Entry> otherNames = kind == Kind.TABLE
                ? OtherNames.in(
                        statement, header, NameReference.used(name, new Usage(NameRole.RELATION, true, List.of())))
                : List.of();
        List<UniqueKey> keys = table != null
                ? UniqueKey.ofIndex(statement, header, table, scope)
                : kind == Kind.TABLE ? UniqueKey.referencedBy(statement, scope) : List.of();
        Script.Created created = new Script.Created(
                Unit.of("", name, kind.type())
                        .definedBy(script.file(), new Definition(line, statement.sql(), scan.doubts())),
                statement.dialect,
                Script.Identity.of(name, kind, statement.dialect),
                variantOf(statement, header, table),
                table == null
                        ? null
                        : Script.Identity.of(scope.place(table.name()), Kind.TABLE, statement.dialect)
                                .name(),
                statement.is(Header.kindWord(statement, 0) + 1, Token.IF),
                scan.uses(),
                keys);
        boolean bare = BareCalls.canCall(statement, header);
        return () -> {
            if (table == null || !isTemporary(table)) {
                script.statements().add(created);
                script.otherNames().addAll(otherNames);
                script.temporaries().addAll(scan.temporaries());
                if (bare) {
                    script.bareFunctions().add(Spelling.key(name.simple()));
                }
                listener.accept(created);
            }
        };
    }

    private boolean isTemporary(Dotted table) {
        return table.name().isTemporary() || (table.isSimple() && ownTemporaries.contains(table.lastKey()));
    }

    private static String variantOf(Tokens statement, Header header, @Nullable Dotted table) {
        if (table != null) {
            return statement.dialect == Dialect.PLSQL ? "" : table.lastKey();
        }
        return Signature.tellsApart(header.kind(), statement.dialect) ? Signature.of(statement, header.end()) : "";
    }

    private void alter(Tokens statement, Header header, Scope scope) {
        Dotted name = header.name();
        if (name == null || isTemporary(name)) {
            return;
        }
        Kind kind = header.kind();
        NameReference subject = mention(name, kind, scope);
        if (kind != Kind.INDEX) {
            script.otherNames().addAll(OtherNames.in(statement, header, subject));
        }
        Dotted other = statement.isName(header.end() + 2) ? Dotted.at(statement, header.end() + 2) : null;
        // These two name an object that is there already, and then the one that needs it.
        if (other != null && statement.is(header.end(), Token.ATTACH)) {
            amend(statement, other, kind, Alteration.ADDS, List.of(new Use(subject, Verb.PARTITION.word)), scope);
        } else if (other != null && statement.is(header.end(), "owned") && !other.isSimple()) {
            amend(
                    statement,
                    other.withoutLast(),
                    Kind.TABLE,
                    Alteration.ADDS,
                    List.of(new Use(subject, Verb.DEFAULT.word)),
                    scope);
        } else if (kind.isTable() || kind == Kind.TYPE) {
            Alteration alteration = Alteration.of(statement, header);
            if (alteration != Alteration.INCIDENTAL || kind == Kind.TYPE) {
                amend(
                        statement,
                        name,
                        kind,
                        alteration,
                        DefinitionScanner.scan(statement, header, scope).uses(),
                        scope);
            }
        }
    }

    private void amend(Tokens statement, Dotted object, Kind kind, Alteration alteration, List<Use> uses, Scope scope) {
        script.statements()
                .add(new Script.Altered(
                        script.file(),
                        mention(object, kind, scope),
                        Script.Identity.of(scope.place(object.name()), kind, statement.dialect),
                        alteration,
                        statement.sql(),
                        uses,
                        UniqueKey.referencedBy(statement, scope)));
    }

    private void drop(Tokens statement, Scope scope) {
        Header header = Header.at(statement, 1);
        while (header != null && header.name() != null) {
            Kind kind = header.kind();
            Dotted table = header.table(statement);
            Name name = header.objectName(statement, scope);
            if (kind == Kind.INDEX
                    && table == null
                    && statement.dialect == Dialect.TSQL
                    && !header.name().isSimple()) {
                // The older form is DROP INDEX dbo.orders.ix.
                table = header.name().withoutLast();
                name = scope.place(Name.of(table.name().database(), table.name().schema(), name.simple()));
            }
            String variant = table != null
                    ? variantOf(statement, header, table)
                    : statement.is(header.end(), Token.OPEN_PAREN) ? Signature.of(statement, header.end()) : null;
            Script.Identity identity = Script.Identity.of(name, kind, statement.dialect);
            script.statements().add(new Script.Dropped(script.file(), kind, identity, variant));
            int comma = statement.skipParentheses(header.end());
            Dotted next = statement.is(comma, Token.COMMA) && statement.isName(comma + 1)
                    ? Dotted.at(statement, comma + 1)
                    : null;
            header = next == null ? null : new Header(kind, next, next.end(), false, false);
        }
    }

    private static NameReference mention(Dotted dotted, Kind kind, Scope scope) {
        NameRole role = switch (kind) {
            case TYPE -> NameRole.TYPE;
            case INDEX -> NameRole.ANY_OBJECT;
            default -> NameRole.RELATION;
        };
        Name name = new Scope(scope.database(), List.of()).place(dotted.name());
        return NameReference.used(name, new Usage(role, true, scope.searchPath()));
    }
}
