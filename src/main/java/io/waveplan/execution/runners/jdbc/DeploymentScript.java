package io.waveplan.execution.runners.jdbc;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.ddl.AlterStatement;
import io.waveplan.sql.ddl.AlterStatement.AlterSplit;
import io.waveplan.sql.ddl.CreateStatements;
import io.waveplan.sql.ddl.InlineForeignKeys;
import io.waveplan.sql.ddl.StatementKind;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.SqlStatement;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An object's SQL, sorted into what creates it and what has to wait for rows, in a form that can replace nothing.
 *
 * @param creation that of the object itself; null if the SQL only adds to another, as a constraint's does
 * @param deferred foreign keys and unvalidated checks, after the statements that set the session for them
 * @param leftOut the statements that aren't run
 */
public record DeploymentScript(
        List<DeploymentStatement> lines,
        @Nullable CreatedObject creation,
        List<String> deferred,
        List<String> leftOut) {
    /**
     * One statement.
     *
     * @param setsSession whether it changes only what later statements mean, and so is run on every attempt
     */
    public record DeploymentStatement(String sql, @Nullable CreatedObject creates, boolean setsSession) {}

    /**
     * Reads an object's SQL.
     *
     * @param name what the object is expected to be called
     * @param liftKeys whether to sort the foreign keys out of a CREATE TABLE too
     * @throws IncompatibilityException if a statement could change anything but the object
     */
    public static DeploymentScript of(TargetDialect dialect, String sql, TargetName name, boolean liftKeys) {
        StatementSorter sorter = new StatementSorter(dialect, liftKeys);
        dialect.statements(sql).forEach(sorter::sort);
        boolean ofIndex = sorter.created.stream()
                .map(CreatedObject::type)
                .filter(type -> !type.isContainer())
                .toList()
                .equals(List.of(ObjectType.of("index")));
        sorter.lines.sort(Comparator.comparing(line -> turnOf(line, dialect, ofIndex)));
        if (sorter.lines.stream().allMatch(DeploymentStatement::setsSession) && sorter.deferred.isEmpty()) {
            throw new IncompatibilityException("Its SQL creates nothing. Write its translation by hand.");
        }
        List<CreatedObject> creations = sorter.created;
        Optional<CreatedObject> own = creations.stream()
                .filter(made -> dialect.nameOf(made).simple().equalsIgnoreCase(name.simple()))
                .min(Comparator.comparing(made -> made.type().isContainer()))
                .or(() -> creations.stream()
                        .filter(made -> !made.type().isContainer())
                        .findFirst());
        Stream<String> session =
                sorter.lines.stream().filter(DeploymentStatement::setsSession).map(DeploymentStatement::sql);
        return new DeploymentScript(
                sorter.lines,
                own.orElse(null),
                sorter.deferred.isEmpty()
                        ? List.of()
                        : Stream.concat(session, sorter.deferred.stream()).toList(),
                sorter.leftOut);
    }

    /**
     * A dump attaches a partition before it adds the keys. Here the parent has its own by then, to pass on, so that comes
     * last. An index is attached before its settings, as one that the server has made may then take its place.
     */
    private static int turnOf(DeploymentStatement line, TargetDialect dialect, boolean ofIndex) {
        if (AlterStatement.of(dialect.tokens(line.sql()))
                .filter(AlterStatement::attachesPartition)
                .isPresent()) {
            return 1;
        }
        return ofIndex && line.creates() == null && !line.setsSession() ? 2 : 0;
    }

    /** The statements that were deferred, to be run now. */
    public static DeploymentScript ofDeferred(TargetDialect dialect, List<String> statements) {
        List<DeploymentStatement> lines = statements.stream()
                .map(sql -> new DeploymentStatement(
                        sql, null, StatementKind.of(dialect.tokens(sql)) == StatementKind.SESSION_SETTING))
                .toList();
        return new DeploymentScript(lines, null, List.of(), List.of());
    }

    /** The name that it leaves its object under, if that isn't the one in the CREATE. */
    public Optional<Name> newName() {
        return Optional.ofNullable(creation)
                .filter(own -> lines.stream().noneMatch(line -> own.equals(line.creates())))
                .map(CreatedObject::name);
    }

    public List<String> statements() {
        return lines.stream().map(DeploymentStatement::sql).toList();
    }

    private static final class StatementSorter {
        private static final String REACHES_FURTHER = "could change more than the object that it is for";

        final List<DeploymentStatement> lines = new ArrayList<>();
        final List<String> deferred = new ArrayList<>();
        final List<String> leftOut = new ArrayList<>();

        /** Each under the name that it has by now. */
        final List<CreatedObject> created = new ArrayList<>();

        private final TargetDialect dialect;
        private final boolean liftKeys;

        StatementSorter(TargetDialect dialect, boolean liftKeys) {
            this.dialect = dialect;
            this.liftKeys = liftKeys;
        }

        void sort(SqlStatement statement) {
            String sql = statement.sql();
            CreatedObject creation = statement.creates();
            if (!statement.closed()) {
                throw refused(sql, "has a quote, parenthesis or block with no end");
            }
            if (creation != null) {
                create(creation);
                return;
            }
            switch (StatementKind.of(statement.tokens())) {
                case SESSION_SETTING -> lines.add(new DeploymentStatement(sql, null, true));
                case DROP, TRANSACTION_CONTROL -> leftOut.add(sql);
                case CREATE, GRANT, COMMENT -> add(sql, false);
                case COMMENT_ON_CONSTRAINT -> add(sql, !deferred.isEmpty());
                case ALTER ->
                    alter(
                            sql,
                            AlterStatement.of(statement.tokens())
                                    .filter(this::isOwn)
                                    .orElseThrow(() -> refused(sql, REACHES_FURTHER)));
                case OTHER -> throw refused(sql, REACHES_FURTHER);
            }
        }

        private void create(CreatedObject creation) {
            // An index can't be built concurrently within a transaction.
            String sql = CreateStatements.withoutConcurrently(dialect.tokens(creation.strictSql()));
            if (liftKeys && creation.type().isTable()) {
                InlineForeignKeys keys = InlineForeignKeys.ofCreateTable(dialect.tokens(sql));
                String table = dialect.quote(dialect.nameOf(creation));
                keys.constraints().forEach(key -> deferred.add("ALTER TABLE " + table + " ADD " + key));
                sql = keys.rest();
            }
            lines.add(new DeploymentStatement(sql, creation, false));
            created.add(creation);
        }

        private void alter(String sql, AlterStatement alter) {
            AlterSplit parts =
                    alter.split(deferred.stream().map(dialect::tokens).toList(), liftKeys);
            if (parts.affectsDeferred()) {
                deferred.forEach(earlier -> add(earlier, false));
                deferred.clear();
                add(sql, false);
            } else {
                parts.now().ifPresent(now -> add(now, false));
                deferred.addAll(parts.later());
            }
            Name subject = alter.subject();
            created.replaceAll(made -> isCalled(made, subject)
                    ? new CreatedObject(made.type(), alter.nameAfter(made.name()), made.table(), made.strictSql())
                    : made);
        }

        private void add(String sql, boolean later) {
            if (later) {
                deferred.add(sql);
            } else {
                lines.add(new DeploymentStatement(sql, null, false));
            }
        }

        /** Whether an ALTER is about something that the script has created, or only adds. */
        private boolean isOwn(AlterStatement alter) {
            Name subject = alter.subject();
            return !alter.reachesOtherObjects()
                    && (created.stream().anyMatch(made -> isCalled(made, subject))
                            || alter.namedPart()
                                    .map(AlterStatement.NamedPart::name)
                                    .filter(this::hasCreated)
                                    .isPresent()
                            || (!alter.isOfTable() && namesPart(subject))
                            || alter.onlyAdds());
        }

        /** Whether the script has given this name to a key, and so to its index, or to an identity's sequence. */
        private boolean namesPart(Name name) {
            String key = Identifiers.key(name.simple());
            return lines.stream().anyMatch(line -> AlterStatement.namesKeyOrSequence(dialect.tokens(line.sql()), key));
        }

        private boolean hasCreated(String simple) {
            return created.stream()
                    .filter(made -> !made.type().isContainer())
                    .anyMatch(made -> Identifiers.key(made.name().simple()).equals(Identifiers.key(simple)));
        }

        /** A schema or database may have been there before, so it never counts. */
        private boolean isCalled(CreatedObject made, Name name) {
            Name table = made.table();
            boolean inSchemaOfTable = table != null
                    && storedAs(Name.of(
                                    table.database(),
                                    table.schema(),
                                    made.name().simple()))
                            .equals(storedAs(name));
            return !made.type().isContainer()
                    && (inSchemaOfTable || storedAs(made.name()).equals(storedAs(name)));
        }

        private TargetName storedAs(Name name) {
            return dialect.nameOf(new CreatedObject(ObjectType.OTHER, name, null, ""));
        }

        private static IncompatibilityException refused(String sql, String reason) {
            return new IncompatibilityException(
                    "Nothing was run, as the statement \"%s\" %s. Mend the SQL, or deploy it by other means and report it."
                            .formatted(StringUtils.abbreviate(StringUtils.normalizeSpace(sql), 120), reason));
        }
    }
}
