package io.waveplan.intake.scripts;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.OrderedTasks;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.scripts.ImplicitNames.ImplicitName;
import io.waveplan.intake.scripts.ParsedScript.ObjectKey;
import io.waveplan.intake.scripts.ParsedScript.ScriptAlter;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.intake.scripts.ParsedScript.ScriptDrop;
import io.waveplan.sql.ddl.AlterStatement;
import io.waveplan.sql.ddl.AlterStatement.AlterEffect;
import io.waveplan.sql.ddl.PipelineFlow;
import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.references.BareCallScanner;
import io.waveplan.sql.references.ReferenceScanner;
import io.waveplan.sql.references.ReferenceVerb;
import io.waveplan.sql.references.ScanDoubt;
import io.waveplan.sql.references.ScanResult;
import io.waveplan.sql.references.SqlReference;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import io.waveplan.sql.statements.RoutineSignature;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Notes what the CREATE, ALTER and DROP statements of one script do. */
final class ScriptBuilder {
    static final String NEVER_CLOSED = "a quote or comment is never closed";

    final ParsedScript script;
    final CreateCounts counts;
    private final OrderedTasks tasks;
    private final Consumer<ScriptCreate> listener;
    private final TemporarySources temporarySources = new TemporarySources();

    /** The temporary tables of the script itself, whose indexes and constraints are no more planned than they are. */
    private final Set<String> ownTemporaries = new HashSet<>();

    ScriptBuilder(ParsedScript script, Executor workers, Consumer<ScriptCreate> listener) {
        this.script = script;
        this.counts = new CreateCounts(script);
        this.tasks = new OrderedTasks(workers);
        this.listener = listener;
    }

    void add(Tokens statement, int line, NameScope scope) {
        if (statement.is(statement.size() - 1, Token.UNCLOSED)) {
            script.cannotRead(line, NEVER_CLOSED);
        }
        tasks.add(statement.length(), () -> read(statement, line, scope));
    }

    /** Takes a string that starts a CREATE. It gives an object if the name is surely whole. */
    void addPartialCreate(Tokens start, int line, NameScope scope) {
        DdlHeader header = DdlHeader.of(start);
        if (!DdlHeader.isOfPlannedKind(start) || (header != null && header.temporary())) {
            counts.skipped(header == null ? SkipReason.UNPLANNED_KIND : SkipReason.TEMPORARY, line);
            return;
        }
        if (header == null
                || header.name() == null
                || !start.isAny(header.end(), Token.OPEN_PAREN, Token.AS, Token.IS, Token.ON, Token.VARIABLE)) {
            script.cannotRead(line, "a CREATE is put together as the script runs");
            counts.skipped(SkipReason.UNREADABLE, line);
            return;
        }
        tasks.add(start.length(), () -> {
            ScanResult scan = ReferenceScanner.scan(start, header, scope);
            List<String> doubts = List.of(ScanDoubt.DYNAMIC_DEFINITION.sentence);
            return create(start, header, line, scope, new ScanResult(scan.references(), doubts, scan.temporaries()));
        });
    }

    ParsedScript finish() {
        tasks.finish();
        counts.finish();
        return script;
    }

    /** Scans a CREATE on any thread. What it gives changes the script, and so has to run in its turn. */
    private Runnable read(Tokens statement, int line, NameScope scope) {
        if (statement.is(0, Token.DROP)) {
            return () -> drop(statement, scope);
        }
        if (statement.is(0, "comment")) {
            return () ->
                    ScriptSetting.ofComment(script.file(), statement, scope).ifPresent(script.statements()::add);
        }
        if (statement.isAny(0, Token.SELECT, Token.WITH)) {
            return selectInto(statement, line, scope);
        }
        List<Renaming> renamings = Renaming.at(statement, 0);
        if (!renamings.isEmpty() || statement.is(0, "rename") || Renaming.isProcedure(statement.text(0))) {
            return () -> renamings.stream()
                    .filter(renaming -> !isTemporary(renaming.from()))
                    .forEach(renaming ->
                            script.statements().add(ScriptRename.of(script.file(), statement, renaming, scope)));
        }
        DdlHeader header = DdlHeader.of(statement);
        if (header == null) {
            Optional<PipelineFlow> flow = PipelineFlow.of(statement);
            return () -> {
                flow.ifPresent(each -> addAlter(
                        statement,
                        each.table(),
                        ObjectKind.TABLE,
                        AlterEffect.ADDS,
                        temporarySources.follow(
                                ReferenceScanner.scan(each.query(), null, scope).references()),
                        scope));
                if (!statement.is(0, Token.APPLY)) {
                    noteUnplanned(statement, line);
                }
            };
        }
        if (header.temporary()) {
            List<SqlReference> sources =
                    ReferenceScanner.scan(statement, header, scope).references();
            return () -> {
                if (!header.alters()) {
                    temporarySources.define(requireNonNull(header.name()).lastKey(), sources);
                }
                addTemporary(requireNonNull(header.name()));
                if (statement.is(0, Token.CREATE)) {
                    counts.skipped(SkipReason.TEMPORARY, line);
                }
            };
        }
        int owned = header.kind() == ObjectKind.SEQUENCE && !header.alters() ? ownerClauseOf(statement, header) : -1;
        if (owned >= 0) {
            // The table's default may need the sequence, so the owner is set with the table, as in a dump.
            int end = statement.endOfName(owned + 2);
            String name = String.join(".", requireNonNull(header.name()).parts());
            Runnable create = read(
                    Tokens.of(
                            statement.text(0, owned - 1) + statement.textBetween(end - 1, statement.size()),
                            statement.dialect()),
                    line,
                    scope);
            Runnable own = read(
                    Tokens.of("ALTER SEQUENCE " + name + " " + statement.text(owned, end - 1), statement.dialect()),
                    line,
                    scope);
            return () -> {
                create.run();
                own.run();
            };
        }
        return header.alters()
                ? () -> alter(statement, header, scope)
                : create(statement, header, line, scope, ReferenceScanner.scan(statement, header, scope));
    }

    /** The position of {@code OWNED BY table.column}; -1 if there is none. */
    private static int ownerClauseOf(Tokens sequence, DdlHeader header) {
        return IntStream.range(header.end(), sequence.size() - 4)
                .filter(at -> sequence.isPhrase(at, "owned", "by") && sequence.is(at + 3, Token.DOT))
                .findFirst()
                .orElse(-1);
    }

    private Runnable selectInto(Tokens statement, int line, NameScope scope) {
        int into = statement.find(0, Token.INTO);
        int at = statement.skip(statement.skipPhrase(into + 1, "unlogged"), Token.TEMPORARY, Token.TABLE);
        if (!statement.isName(at)) {
            return () -> {};
        }
        QualifiedName name = QualifiedName.at(statement, at);
        if (name.name().isTemporary() || statement.is(into + 1, Token.TEMPORARY)) {
            return () -> addTemporary(name);
        }
        ScanResult scan = ReferenceScanner.scan(statement, null, scope);
        List<SqlReference> sources = scan.references().stream()
                .filter(each -> !each.name().equals(name.name()))
                .toList();
        DdlHeader header = new DdlHeader(ObjectKind.TABLE, name, statement.size(), false, false);
        return create(statement, header, line, scope, new ScanResult(sources, scan.doubts(), Set.of()));
    }

    private void addTemporary(QualifiedName table) {
        ownTemporaries.add(table.lastKey());
        script.temporaries().add(table.lastKey());
    }

    private void noteUnplanned(Tokens statement, int line) {
        if (statement.is(0, Token.ALTER)) {
            return;
        }
        int word = DdlHeader.kindPosition(statement, 0);
        if (DdlHeader.isOfPlannedKind(statement)
                || !statement.at(word).isWord()
                || !StringUtils.isAlpha(statement.text(word))) {
            script.cannotRead(line, "a CREATE has no name that can be read");
            counts.skipped(SkipReason.UNREADABLE, line);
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
        counts.skipped(SkipReason.UNPLANNED_KIND, line);
        script.unplannedKinds().merge(kind.toUpperCase(Locale.ROOT), 1, Integer::sum);
    }

    private Runnable create(Tokens statement, DdlHeader header, int line, NameScope scope, ScanResult scan) {
        ObjectKind kind = header.kind();
        QualifiedName table = header.table(statement);
        Name name = header.objectName(statement, scope);
        List<ImplicitName> implicitNames = kind == ObjectKind.TABLE
                ? ImplicitNames.givenBy(
                        statement, header, NameReference.used(name, new NameUsage(NameRole.RELATION, true, List.of())))
                : kind == ObjectKind.SCHEMA ? ImplicitNames.givenBySchema(statement, name) : List.of();
        List<UniqueKey> keys = table != null
                ? UniqueKey.ofIndex(statement, header, table, scope)
                : kind == ObjectKind.TABLE ? UniqueKey.referencedBy(statement, scope) : List.of();
        int from = kind == ObjectKind.STATISTICS ? statement.find(header.end(), Token.FROM) + 1 : -1;
        QualifiedName holder = statement.isName(from) ? QualifiedName.at(statement, from) : table;
        Function<List<SqlReference>, ScriptCreate> withNeeds = needs -> new ScriptCreate(
                Unit.of("", name, kind.type())
                        .definedBy(script.file(), new Definition(line, statement.sql(), scan.doubts())),
                statement.dialect(),
                ObjectKey.of(name, kind, statement.dialect()),
                variantOf(statement, header, table),
                holder == null ? null : ObjectKey.tableName(holder, scope, statement.dialect()),
                statement.is(DdlHeader.kindPosition(statement, 0) + 1, Token.IF),
                needs,
                keys);
        boolean bare = BareCallScanner.createsBareFunction(statement, header);
        return () -> {
            if (holder == null || !isTemporary(holder)) {
                // A routine reads a temporary table only when it runs.
                ScriptCreate created = withNeeds.apply(
                        kind.isRoutine() ? scan.references() : temporarySources.follow(scan.references()));
                script.statements().add(created);
                script.implicitNames().addAll(implicitNames);
                script.temporaries().addAll(scan.temporaries());
                if (bare) {
                    script.bareFunctions().add(Identifiers.key(name.simple()));
                }
                listener.accept(created);
            } else {
                counts.skipped(SkipReason.TEMPORARY, line);
            }
        };
    }

    private boolean isTemporary(QualifiedName table) {
        return table.name().isTemporary() || (table.isSimple() && ownTemporaries.contains(table.lastKey()));
    }

    static String variantOf(Tokens statement, DdlHeader header, @Nullable QualifiedName table) {
        if (table != null) {
            return statement.dialect().has(DialectTrait.SCHEMA_WIDE_INDEX_NAMES) ? "" : table.lastKey();
        }
        return RoutineSignature.canBeOverloaded(header.kind(), statement.dialect())
                ? RoutineSignature.withSchemas(statement, header.end())
                : "";
    }

    private void alter(Tokens statement, DdlHeader header, NameScope scope) {
        QualifiedName name = header.name();
        if (name == null || isTemporary(name) || header.kind().type().isContainer()) {
            return;
        }
        ObjectKind kind = header.kind();
        NameReference subject = referenceTo(name, kind, scope);
        if (kind != ObjectKind.INDEX) {
            script.implicitNames().addAll(ImplicitNames.givenBy(statement, header, subject));
        }
        QualifiedName other = statement.isName(header.end() + 2) ? QualifiedName.at(statement, header.end() + 2) : null;
        // These two name an object that is there already, and then the one that needs it.
        if (other != null && statement.is(header.end(), Token.ATTACH)) {
            addAlter(statement, other, kind, AlterEffect.ADDS, needOf(subject, ReferenceVerb.PARTITION), scope);
        } else if (other != null && statement.is(header.end(), "owned") && !other.isSimple()) {
            List<SqlReference> sequence = needOf(subject, ReferenceVerb.DEFAULT);
            addAlter(statement, other.withoutLast(), ObjectKind.TABLE, AlterEffect.ADDS, sequence, scope);
        } else if (kind == ObjectKind.TYPE
                || statement.is(1, "module")
                || (kind.isTable() && AlterStatement.effectOf(statement, header) != AlterEffect.INCIDENTAL)) {
            ScanResult scan = ReferenceScanner.scan(statement, header, scope);
            addAlter(statement, name, kind, AlterStatement.effectOf(statement, header), scan.references(), scope);
        } else if (statement.dialect().has(DialectTrait.TAGS_AND_SHARED_POLICIES)) {
            ScriptSetting.ofNeeds(script.file(), statement, header, scope).ifPresent(script.statements()::add);
        } else if (statement.dialect().mayHave(DialectTrait.SETTINGS_IN_DEFINITIONS)) {
            ScriptSetting.ofAlter(script.file(), statement, header, scope).ifPresent(script.statements()::add);
        }
    }

    private static List<SqlReference> needOf(NameReference object, ReferenceVerb verb) {
        return List.of(new SqlReference(object.name(), requireNonNull(object.usage()), verb.word));
    }

    private void addAlter(
            Tokens statement,
            QualifiedName object,
            ObjectKind kind,
            AlterEffect effect,
            List<SqlReference> references,
            NameScope scope) {
        script.statements()
                .add(new ScriptAlter(
                        script.file(),
                        referenceTo(object, kind, scope),
                        ObjectKey.of(scope.qualify(object.name()), kind, statement.dialect()),
                        effect,
                        statement.sql(),
                        references,
                        UniqueKey.referencedBy(statement, scope)));
    }

    private void drop(Tokens statement, NameScope scope) {
        DdlHeader header = DdlHeader.at(statement, 1);
        while (header != null && header.name() != null) {
            ObjectKind kind = header.kind();
            QualifiedName table = header.table(statement);
            Name name = header.objectName(statement, scope);
            if (kind == ObjectKind.INDEX
                    && table == null
                    && statement.dialect().has(DialectTrait.INDEX_NAMES_QUALIFIED_BY_TABLE)
                    && !header.name().isSimple()) {
                // The older form is DROP INDEX dbo.orders.ix.
                table = header.name().withoutLast();
                name = scope.qualify(
                        Name.of(table.name().database(), table.name().schema(), name.simple()));
            }
            String variant = table != null
                    ? variantOf(statement, header, table)
                    : statement.is(header.end(), Token.OPEN_PAREN)
                            ? RoutineSignature.withSchemas(statement, header.end())
                            : null;
            ObjectKey key = ObjectKey.of(name, kind, statement.dialect());
            script.statements().add(new ScriptDrop(script.file(), kind, key, variant, scope.searchPath()));
            int comma = statement.skipParentheses(header.end());
            QualifiedName next = statement.is(comma, Token.COMMA) && statement.isName(comma + 1)
                    ? QualifiedName.at(statement, comma + 1)
                    : null;
            header = next == null ? null : new DdlHeader(kind, next, next.end(), false, false);
        }
    }

    static NameReference referenceTo(QualifiedName written, ObjectKind kind, NameScope scope) {
        NameRole role = switch (kind) {
            case TYPE -> NameRole.TYPE;
            case INDEX, PACKAGE -> NameRole.ANY_OBJECT;
            default -> NameRole.RELATION;
        };
        Name name = new NameScope(scope.database(), List.of()).qualify(written.name());
        return NameReference.used(name, new NameUsage(role, true, scope.searchPath()));
    }
}
