package io.waveplan.database.target;

import io.waveplan.database.ColumnType;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.source.SourceTable.ForeignKey;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.RoutineParameters;
import io.waveplan.sql.statements.RoutineSignature;
import io.waveplan.sql.statements.SqlStatement;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import io.waveplan.sql.statements.StatementSplitter;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one source's objects are named, created and filled on one target. A method that can't do what it is asked throws
 * {@link IncompatibilityException}.
 *
 * <p>A name that the source treats without regard to case gets the target's own case, so that SQL finds it without
 * quotes. Any other keeps its spelling.
 */
public abstract class TargetDialect {
    private static final Pattern WITH_VARIANT =
            Pattern.compile("(?s)(\"(?:[^\"]|\"\")*+\"|\\[[^]]*+]|[^\"\\[(]++)\\((.*)\\)");

    protected final SourceDialect source;
    private final String displayName;
    private final SqlDialect sqlDialect;
    private final Set<TargetFeature> features;

    protected TargetDialect(
            SourceDialect source, String displayName, SqlDialect sqlDialect, Set<TargetFeature> features) {
        this.source = source;
        this.displayName = displayName;
        this.sqlDialect = sqlDialect;
        this.features = features;
    }

    /** Its name for people, and for a translator. */
    public final String displayName() {
        return displayName;
    }

    public final boolean has(TargetFeature feature) {
        return features.contains(feature);
    }

    /** Empty where each statement commits by itself. */
    public Optional<TransactionalDdl> transactionalDdl() {
        return Optional.empty();
    }

    /** Empty where the target fills them by itself. */
    public Optional<MaterializedViews> materializedViews() {
        return Optional.empty();
    }

    /** Empty where the server can't write out its objects. */
    public Optional<ObjectDefinitions> definitions() {
        return Optional.empty();
    }

    /** The types of a routine's parameters, in a form that is equal for all spellings of one overload. */
    public String signatureOf(RoutineParameters parameters) {
        return RoutineSignature.of(tokens(parameters.list()), 0);
    }

    /** The same for each routine of a name with all its parts. Empty where a name has no overloads. */
    public List<String> signatures(DatabaseConnection target, String category, TargetName name) throws SQLException {
        return List.of();
    }

    /** Takes a routine's name with its signature as the variant. It drops nothing else. */
    public String dropStatement(String category, TargetName name) {
        return "DROP %s %s".formatted(category.replace('_', ' '), quote(name));
    }

    /** Empty where the target can't be asked for rights and prerequisites. */
    public Optional<TargetPreflight> preflight() {
        return Optional.empty();
    }

    public TableLoader loader() {
        return new BatchInsertLoader();
    }

    /** Lets the bodies of the routines that a connection creates name what comes later. */
    public void skipBodyValidation(DatabaseConnection target) throws SQLException {}

    /** Whether a read-only source is the target's own database, where that makes a run unsafe and can be found out. */
    public boolean isSameDatabase(DatabaseConnection source, DatabaseConnection target) throws SQLException {
        return false;
    }

    /** What the source has, no wave holds, and the target lacks, as far as the two servers can be asked. */
    public List<UnplannedObject> unplannedObjects(DatabaseConnection source, DatabaseConnection target)
            throws SQLException {
        return List.of();
    }

    /** Where the connection deploys, as its server says. */
    public final TargetLocation locate(DatabaseConnection target) throws SQLException {
        try (Statement query = target.jdbc().createStatement();
                ResultSet row = query.executeQuery(locationQuery())) {
            row.next();
            return location(row.getString(1), row.getString(2), row.getString(3));
        }
    }

    /** Where an object lies, whose name may give another database or schema than the connection's. */
    public final TargetLocation locationOf(TargetLocation connection, ObjectType type, TargetName name) {
        return location(connection.account(), connection.databaseOf(type, name), connection.schemaOf(type, name));
    }

    /** What a catalog's object is called on the target. It goes into the database that the connection opens. */
    public final TargetName nameOf(Name name) {
        Matcher parts = WITH_VARIANT.matcher(name.simple());
        boolean varies = parts.matches();
        return new TargetName(
                "",
                name.schema().isEmpty() ? "" : stored(name.schema()),
                stored(varies ? parts.group(1).strip() : name.simple()),
                varies ? parts.group(2) : null);
    }

    /** The name of what a statement for this target creates. */
    public final TargetName nameOf(CreatedObject created) {
        Name name = created.name();
        Name table = created.table();
        if (table != null && name.schema().isEmpty()) {
            name = Name.of(table.database(), table.schema(), name.simple());
        }
        List<String> parts = new ArrayList<>(List.of("", ""));
        name.parts().forEach(part -> parts.addAll(storedFromTargetSql(part)));
        int last = parts.size() - 1;
        return created.type().equals(ObjectType.SCHEMA)
                ? new TargetName(parts.get(last - 1), "", parts.get(last), null)
                : new TargetName(
                        parts.get(last - 2),
                        parts.get(last - 1),
                        parts.get(last),
                        table == null ? null : Name.fold(table.simple()));
    }

    /** A name for a statement. */
    public final String quote(TargetName name) {
        return joined(name, this::quote);
    }

    /** A source's column, as {@link SourceTable} spells it, for a statement on the target. */
    public final String column(String name) {
        return quote(stored(name));
    }

    /** An object's whole name for people, in quotes only where it needs them. */
    public final String fullName(TargetLocation location, ObjectType type, TargetName name) {
        return joined(
                location.complete(type, name),
                part -> isPlain(part) && fold(part).equals(part) ? part : quote(part));
    }

    /** The statements of converted SQL, each as the driver takes it. Run them with escape processing off. */
    public final List<SqlStatement> statements(String sql) {
        return StatementSplitter.split(sql, sqlDialect);
    }

    /** A statement's tokens, as this target reads them. */
    public final Tokens tokens(String statement) {
        return Tokens.strict(statement, sqlDialect);
    }

    /** Makes the schema unless it is there. */
    public final String createSchema(String stored) {
        return "CREATE SCHEMA IF NOT EXISTS " + quote(stored);
    }

    /** Whether every new database has a schema of that name. */
    public boolean isBuiltInSchema(String stored) {
        return false;
    }

    /** The statement after which a name without a schema means one in this schema; empty if none is to be sent. */
    public Optional<String> useSchema(String stored) {
        return Optional.empty();
    }

    /** Fails on a table that is there. */
    public final TableDdl createTable(SourceTable table) {
        return new TableDdlWriter(this, table).write();
    }

    /** Empty where the target can't have it, which is a loss of {@link #createTable}. */
    public final Optional<String> addForeignKey(SourceTable table, ForeignKey key) {
        return new TableDdlWriter(this, table).add(key);
    }

    /** What a table with keys loses on a target without {@link TargetFeature#ENFORCED_KEYS}. */
    public final Loss unenforcedKeys() {
        return new Loss(
                LossKind.KEY_ENFORCEMENT, displayName + " does not enforce keys, nor act on a parent's change.");
    }

    /** A source's value as a column of the target is to get it. */
    public final Object coerce(Object value, ResultColumn column) {
        return RowValues.coerce(
                value, column, has(TargetFeature.NANOSECONDS) ? RowValues.NANOSECOND_PLACES : placesOfSeconds(column));
    }

    /** How many decimal places of a second a column keeps of a time. One of text keeps them all. */
    final int placesOfSeconds(ResultColumn column) {
        return column.type().family().isTemporal() && column.type().family() != ColumnType.TypeFamily.DATE
                ? Math.min(column.type().scale(), has(TargetFeature.NANOSECONDS) ? RowValues.NANOSECOND_PLACES : 6)
                : RowValues.NANOSECOND_PLACES;
    }

    /** How a table's two sides are summed up for comparing. The accepted losses are applied to the source's. */
    protected TableChecksums checksumsOf(TablePair table, List<TablePair.ColumnPair> columns, Set<LossKind> accepted)
            throws SQLException {
        return new StreamedChecksums(table, columns, accepted);
    }

    /** What selects a column for comparing. Where the driver can't give it exactly, that is an ISO time, or digits. */
    protected String readBack(String name, ResultColumn column) {
        return name;
    }

    /** A value from {@link #coerce}, for an INSERT. */
    public InsertValue insertValueOf(Object value, ResultColumn column) {
        // A column of exact numbers that differ in scale may have no common type, but their texts always do.
        return new InsertValue(
                "?", value instanceof BigDecimal || value instanceof Temporal ? RowValues.text(value) : value);
    }

    /** The type that an object has on the target: none of them has Teradata's macros or join indexes. */
    public static ObjectType typeOnTarget(ObjectType type) {
        return switch (type.category()) {
            case "MACRO" -> ObjectType.of("procedure");
            case "JOIN_INDEX" -> ObjectType.of("materializedView");
            case "UDF_HELPER" -> ObjectType.of("function");
            case "TEMPORAL_TABLE" -> ObjectType.of("table");
            case "TABLE_TYPE" -> ObjectType.of("type");
            default -> type;
        };
    }

    /** Whether the target shows the login such an object. Throws for a type that it can't be asked about. */
    public final boolean exists(DatabaseConnection target, ObjectType type, TargetName name) throws SQLException {
        TargetName whole = locate(target).complete(type, name);
        return hasObject(target, typeOnTarget(type).category(), whole);
    }

    /** A query for one row: the connection's account, database and schema, each null if it has none. */
    protected abstract String locationQuery();

    /** The address of a schema in the vendor's web interface; null if there is none. */
    protected @Nullable String link(String account, String database, String schema) {
        return null;
    }

    /** As {@link #exists}, for a name with all its parts. */
    protected abstract boolean hasObject(DatabaseConnection target, String category, TargetName name)
            throws SQLException;

    /** The type that holds a column's values; null if there is none. What it doesn't keep goes to the report. */
    protected abstract @Nullable String typeFor(ColumnType type, ColumnReport report);

    /** The case that the target gives a name without quotes. */
    protected abstract String fold(String word);

    /** Whether a name can be written without quotes, keywords aside. */
    protected boolean isPlain(String word) {
        return word.matches("[A-Za-z_][\\w$]*");
    }

    /** What the target stores for a name that is given in quotes. */
    protected String storedIfQuoted(String word) {
        return word;
    }

    protected String quote(String stored) {
        return SourceDialect.doubleQuoted(stored);
    }

    /** The form in which two columns have the same name. */
    protected String columnKey(String name) {
        return stored(name);
    }

    /** Whether these columns can make up a key. */
    protected boolean allowsKey(SourceTable table, List<String> columns) {
        return true;
    }

    /** Whether a table can have a foreign key to that parent. */
    protected boolean allowsReference(TargetName table, TargetName parent) {
        return has(TargetFeature.FOREIGN_KEYS) && (has(TargetFeature.SELF_REFERENCES) || !table.equals(parent));
    }

    protected String keySuffix() {
        return "";
    }

    protected String tableSuffix(SourceTable table) {
        return "";
    }

    protected final IncompatibilityException cannotLookUp(String category) {
        return new IncompatibilityException(
                "%s can't be asked for an object of the type %s. Deploy it by other means and report it, or skip it."
                        .formatted(displayName, category));
    }

    /** For a target whose times end at the microsecond. */
    protected static int microsecondPrecision(ColumnType type, ColumnReport report) {
        if (type.scale() > 6) {
            report.lose(
                    LossKind.FRACTIONAL_SECONDS, "seconds keep 6 of their %d decimal places".formatted(type.scale()));
        }
        return Math.min(type.scale(), 6);
    }

    /** For a target that stores a point in time, and not the offset that it was given in. */
    protected final int instantPrecision(ColumnType type, ColumnReport report) {
        if (source.storesOffsets()) {
            report.lose(LossKind.TIME_ZONE, "keeps the instant, but not its offset from UTC");
        }
        return microsecondPrecision(type, report);
    }

    /** For a target that reads a dot within quotes as the start of another part. */
    protected final String requireNoDot(String stored) {
        if (stored.contains(".")) {
            throw new IncompatibilityException(
                    "%s takes no dot in a name, and so not %s. Write the DDL by hand.".formatted(displayName, stored));
        }
        return stored;
    }

    final TargetLocation location(@Nullable String account, @Nullable String database, @Nullable String schema) {
        String link = account != null && database != null && schema != null ? link(account, database, schema) : null;
        return new TargetLocation(account, database, schema, link);
    }

    private String stored(String part) {
        String bare = Identifiers.unquote(part);
        return storedIfQuoted(isPlain(bare) && !source.dependsOnCase(part) ? fold(bare) : bare);
    }

    /** Backticks may hold a whole path. */
    private List<String> storedFromTargetSql(String part) {
        String bare = Identifiers.unquote(part);
        String stored = storedIfQuoted(bare.equals(part) ? fold(bare) : bare);
        return part.startsWith("`") ? List.of(stored.split("\\.", -1)) : List.of(stored);
    }

    private static String joined(TargetName name, UnaryOperator<String> form) {
        return name.parts().stream().map(form).collect(Collectors.joining("."));
    }
}
