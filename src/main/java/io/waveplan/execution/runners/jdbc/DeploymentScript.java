package io.waveplan.execution.runners.jdbc;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.ddl.InlineForeignKeys;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.SqlStatement;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private static final Pattern SESSION =
            pattern("(?:USE|SET(?!\\s+(?:SESSION\\s+)?(?:ROLE|AUTHORIZATION)\\b)|ALTER\\s+SESSION)\\s.*");
    private static final Pattern NEEDLESS =
            pattern("DROP\\s.*|(?:BEGIN|COMMIT|END|START)(?:\\s+(?:TRANSACTION|WORK))?");
    private static final Pattern HARMLESS = pattern("(?:COMMENT|GRANT)\\s.*|CREATE\\s++(?!OR\\s).*");
    private static final Pattern ALTER = pattern(
            "ALTER\\s+(?:MATERIALIZED\\s+|FOREIGN\\s+|EXTERNAL\\s+)?\\w+\\s+(?:IF\\s+EXISTS\\s+)?(?:ONLY\\s+)?([^\\s(]+)\\s*(.*)");
    private static final Pattern ADDS = pattern(
            "(?:(?:WITH\\s+(?:NO)?CHECK\\s+)?ADD\\s+(?:CONSTRAINT|FOREIGN|PRIMARY|UNIQUE|CHECK)|OWNED\\s+BY|ATTACH)\\b.*");
    private static final Pattern TAKES_AWAY =
            pattern(".*\\b(?:SWAP\\s+WITH|EXCHANGE\\s+PARTITION|(?<!DELETE\\s|UPDATE\\s)CASCADE)\\b.*");
    private static final Pattern ON_ITS_TABLE = pattern(
            "(?:(?:DISABLE|ENABLE(?:\\s+\\w+)?)\\s+TRIGGER|CLUSTER\\s+ON|REPLICA\\s+IDENTITY\\s+USING\\s+INDEX)\\s+([^\\s,]+)");
    private static final Pattern RENAMES = pattern("RENAME\\s+TO\\s+(\\S+)|SET\\s+SCHEMA\\s+(\\S+)");
    private static final Pattern ATTACHES = pattern("ALTER\\s.*\\sATTACH\\s+PARTITION\\s.*");
    private static final Pattern ABOUT_CONSTRAINT = pattern("COMMENT\\s+ON\\s+CONSTRAINT\\s.*");
    private static final Pattern CONCURRENTLY = pattern("^(CREATE\\s+(?:UNIQUE\\s+)?INDEX)\\s+CONCURRENTLY\\b");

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
     * @param liftKeys whether to take the foreign keys out of a CREATE TABLE too
     * @throws IncompatibilityException if a statement could change anything but the object
     */
    public static DeploymentScript of(TargetDialect dialect, String sql, TargetName name, boolean liftKeys) {
        StatementSorter reader = new StatementSorter(dialect, liftKeys);
        dialect.statements(sql).forEach(reader::take);
        // A dump attaches a partition before it adds the keys. Here the parent has its own by then, and would pass them
        // on.
        reader.lines.sort(Comparator.comparing(
                line -> ATTACHES.matcher(dialect.outline(line.sql())).matches()));
        if (reader.lines.stream().allMatch(DeploymentStatement::setsSession) && reader.deferred.isEmpty()) {
            throw new IncompatibilityException("Its SQL creates nothing. Write its translation by hand.");
        }
        List<CreatedObject> creations = reader.created;
        Optional<CreatedObject> own = creations.stream()
                .filter(made -> dialect.nameOf(made).simple().equalsIgnoreCase(name.simple()))
                .min(Comparator.comparing(made -> made.type().isContainer()))
                .or(() -> creations.stream()
                        .filter(made -> !made.type().isContainer())
                        .findFirst());
        Stream<String> session =
                reader.lines.stream().filter(DeploymentStatement::setsSession).map(DeploymentStatement::sql);
        return new DeploymentScript(
                reader.lines,
                own.orElse(null),
                reader.deferred.isEmpty()
                        ? List.of()
                        : Stream.concat(session, reader.deferred.stream()).toList(),
                reader.leftOut);
    }

    /** The statements that were deferred, to be run now. */
    public static DeploymentScript ofDeferred(TargetDialect dialect, List<String> statements) {
        List<DeploymentStatement> lines = statements.stream()
                .map(sql -> new DeploymentStatement(
                        sql, null, SESSION.matcher(dialect.outline(sql)).matches()))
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

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    private static final class StatementSorter {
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

        void take(SqlStatement statement) {
            String sql = statement.sql();
            String outline = dialect.outline(sql);
            Matcher alter = ALTER.matcher(outline);
            CreatedObject creation = statement.creates();
            if (!statement.closed()) {
                throw refused(sql, "has a quote, parenthesis or block with no end");
            } else if (creation != null) {
                create(creation);
            } else if (SESSION.matcher(outline).matches()) {
                lines.add(new DeploymentStatement(sql, null, true));
            } else if (NEEDLESS.matcher(outline).matches()) {
                leftOut.add(sql);
            } else if (alter.matches() && isOwn(sql, alter)) {
                alter(sql, outline, alter);
            } else if (HARMLESS.matcher(outline).matches()) {
                add(
                        sql,
                        !deferred.isEmpty() && ABOUT_CONSTRAINT.matcher(outline).matches());
            } else {
                throw refused(sql, "could change more than the object that it is for");
            }
        }

        private void create(CreatedObject creation) {
            // An index can't be built concurrently within a transaction.
            String sql = CONCURRENTLY.matcher(creation.strictSql()).replaceFirst("$1");
            if (liftKeys && creation.type().isTable()) {
                InlineForeignKeys keys = InlineForeignKeys.of(sql, dialect.outline(sql));
                String table = dialect.quote(dialect.nameOf(creation));
                keys.constraints().forEach(key -> deferred.add("ALTER TABLE " + table + " ADD " + key));
                sql = keys.rest();
            }
            lines.add(new DeploymentStatement(sql, creation, false));
            created.add(creation);
        }

        private void alter(String sql, String outline, Matcher alter) {
            AlterSplit parts = AlterSplit.of(sql, outline, alter.start(2), deferred, liftKeys);
            if (parts.overtakes()) {
                deferred.forEach(earlier -> add(earlier, false));
                deferred.clear();
                add(sql, false);
            } else {
                parts.now().ifPresent(now -> add(now, false));
                deferred.addAll(parts.later());
            }
            Matcher renames = RENAMES.matcher(outline).region(alter.start(2), alter.end(2));
            if (renames.matches()) {
                Name subject = subjectOf(sql, alter);
                created.replaceAll(made -> isCalled(made, subject) ? renamed(made, sql, renames) : made);
            }
        }

        private static CreatedObject renamed(CreatedObject made, String sql, Matcher renames) {
            Name old = made.name();
            Name name = renames.start(1) < 0
                    ? Name.of(old.database(), sql.substring(renames.start(2), renames.end(2)), old.simple())
                    : Identifiers.parse(sql.substring(renames.start(1), renames.end(1)));
            if (name.schema().isEmpty()) {
                name = Name.of(old.database(), old.schema(), name.simple());
            }
            return new CreatedObject(made.type(), name, made.table(), made.strictSql());
        }

        private static Name subjectOf(String sql, Matcher alter) {
            return Identifiers.parse(sql.substring(alter.start(1), alter.end(1)));
        }

        private void add(String sql, boolean later) {
            if (later) {
                deferred.add(sql);
            } else {
                lines.add(new DeploymentStatement(sql, null, false));
            }
        }

        /** Whether an ALTER is about something that the script has created, or only adds. */
        private boolean isOwn(String sql, Matcher alter) {
            String change = alter.group(2);
            if (TAKES_AWAY.matcher(change).matches()) {
                return false;
            }
            Name subject = subjectOf(sql, alter);
            Matcher onItsTable = ON_ITS_TABLE.matcher(change);
            return created.stream().anyMatch(made -> isCalled(made, subject))
                    || (onItsTable.matches() && hasCreated(sql.substring(alter.start(2) + onItsTable.start(1))))
                    || (ADDS.matcher(change).matches() && !hasSeveralActions(change));
        }

        private boolean hasCreated(String simple) {
            return created.stream()
                    .filter(made -> !made.type().isContainer())
                    .anyMatch(made -> Identifiers.key(made.name().simple()).equals(Identifiers.key(simple)));
        }

        /** A schema or database may have been there before, so it never counts. */
        private boolean isCalled(CreatedObject made, Name name) {
            return !made.type().isContainer() && storedAs(made.name()).equals(storedAs(name));
        }

        private TargetName storedAs(Name name) {
            return dialect.nameOf(new CreatedObject(ObjectType.OTHER, name, null, ""));
        }

        private static boolean hasSeveralActions(String change) {
            return InlineForeignKeys.commasIn(change, 0).size() > 1;
        }

        private static IncompatibilityException refused(String sql, String reason) {
            return new IncompatibilityException(
                    "Nothing was run, as the statement \"%s\" %s. Mend the SQL, or deploy it by other means and report it."
                            .formatted(StringUtils.abbreviate(StringUtils.normalizeSpace(sql), 120), reason));
        }
    }
}
