package io.waveplan.database.target;

import io.waveplan.database.ColumnType;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.source.SourceTable.ForeignKey;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.lexer.TargetSyntax;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.SqlStatement;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one target is spoken to, about the objects of one source. A method that can't do what it is asked throws
 * {@link IncompatibilityException}.
 *
 * <p>A name that the source treats without regard to case gets the target's own case, so that SQL finds it without
 * quotes. Any other keeps its spelling.
 */
public abstract sealed class TargetDialect
        permits PostgresTargetDialect, SnowflakeTargetDialect, BigQueryTargetDialect, ClouderaTargetDialect {
    private static final Pattern URL_OR_WORD = Pattern.compile("(?is)(?:jdbc:)?([\\w-]++)(?::.*)?");
    private static final Pattern WITH_VARIANT =
            Pattern.compile("(?s)(\"(?:[^\"]|\"\")*+\"|\\[[^]]*+]|[^\"\\[(]++)\\((.*)\\)");

    final SourceDialect source;
    private final TargetType target;
    private final String displayName;
    private final TargetSyntax syntax;
    private final Set<TargetFeature> features;

    TargetDialect(
            SourceDialect source, TargetType target, String title, TargetSyntax syntax, Set<TargetFeature> features) {
        this.source = source;
        this.target = target;
        this.displayName = title;
        this.syntax = syntax;
        this.features = features;
    }

    /**
     * Recognises a target.
     *
     * @param url a JDBC URL, or a connection's dialect
     * @param source the project's source, such as {@code SQL Server}
     */
    public static Optional<TargetDialect> of(String url, String source) {
        Matcher word = URL_OR_WORD.matcher(url.strip());
        SourceDialect from = SourceDialect.named(source);
        return Optional.ofNullable(
                switch (word.matches() ? word.group(1).toLowerCase(Locale.ROOT) : "") {
                    case "postgresql", "postgres" -> new PostgresTargetDialect(from);
                    case "snowflake" -> new SnowflakeTargetDialect(from);
                    case "bigquery" -> new BigQueryTargetDialect(from);
                    case "hive2", "hive", "cloudera" -> ClouderaTargetDialect.hive(from);
                    case "impala" -> ClouderaTargetDialect.impala(from);
                    default -> null;
                });
    }

    public final TargetType target() {
        return target;
    }

    /** Its name for people, and for a translator. */
    public final String displayName() {
        return displayName;
    }

    /** Whether a rollback undoes DDL. Elsewhere each statement commits by itself. */
    public final boolean hasTransactionalDdl() {
        return has(TargetFeature.TRANSACTIONAL_DDL);
    }

    /** What to give the driver beside the login. */
    public abstract Map<String, String> driverProperties();

    /** Where the connection deploys, as its server says. */
    public abstract TargetLocation locate(Connection connection) throws SQLException;

    /** What a catalog's object is called on the target. It goes into the database that the connection opens. */
    public final TargetName nameOf(Name name) {
        Matcher namesake = WITH_VARIANT.matcher(name.simple());
        boolean varies = namesake.matches();
        return new TargetName(
                "",
                name.schema().isEmpty() ? "" : stored(name.schema()),
                stored(varies ? namesake.group(1).strip() : name.simple()),
                varies ? namesake.group(2) : null);
    }

    /** The name of what a statement for this target creates. */
    public final TargetName nameOf(CreatedObject creation) {
        Name name = creation.name();
        Name table = creation.table();
        if (table != null && name.schema().isEmpty()) {
            name = Name.of(table.database(), table.schema(), name.simple());
        }
        List<String> parts = new ArrayList<>(List.of("", ""));
        name.parts().forEach(part -> parts.addAll(storedInOwnSql(part)));
        int last = parts.size() - 1;
        return creation.type().equals(ObjectType.SCHEMA)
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
        return syntax.split(sql);
    }

    /** A statement without its comments and the contents of its quotes, for patterns to search. */
    public final String outline(String statement) {
        return syntax.outline(statement);
    }

    /** Makes the schema unless it is there. */
    public final String createSchema(String stored) {
        return "CREATE SCHEMA IF NOT EXISTS " + quote(stored);
    }

    /** Fails on a table that is there. */
    public final TableDdl createTable(SourceTable table) {
        return new TableDdlWriter(this, table).write();
    }

    /** Empty where the target can't have it, which {@link #createTable} notes. */
    public final Optional<String> addForeignKey(SourceTable table, ForeignKey key) {
        return new TableDdlWriter(this, table).add(key);
    }

    /** A source's value as a column of the target is to get it. */
    public final Object coerce(Object value, ResultColumn column) {
        return RowValues.coerce(value, column, has(TargetFeature.NANOSECONDS));
    }

    /** A value that is {@link #coerce}, for an INSERT. */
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
    public final boolean exists(Connection connection, ObjectType type, TargetName name) throws SQLException {
        TargetName whole = locate(connection).complete(type, name);
        return hasObject(new TargetLookup(connection), typeOnTarget(type).category(), whole);
    }

    /** As {@link #exists}, for a name with all its parts. */
    abstract boolean hasObject(TargetLookup target, String category, TargetName name) throws SQLException;

    /** The type that holds a column's values; null if there is none. What it doesn't keep goes to {@code note}. */
    abstract @Nullable String typeFor(ColumnType type, Consumer<String> note);

    /** The case that the target gives a name without quotes. */
    abstract String fold(String word);

    /** Whether a name can be written without quotes, keywords aside. */
    boolean isPlain(String word) {
        return word.matches("[A-Za-z_][\\w$]*");
    }

    /** What the target stores for a name that is given in quotes. */
    String storedIfQuoted(String word) {
        return word;
    }

    String quote(String stored) {
        return SourceDialect.quoted(stored);
    }

    /** The form in which two columns have the same name. */
    String columnKey(String name) {
        return stored(name);
    }

    /** Whether these columns can make up a key. */
    boolean allowsKey(SourceTable table, List<String> columns) {
        return true;
    }

    /** Whether a table can have a foreign key to that parent. */
    boolean allowsReference(TargetName table, TargetName parent) {
        return has(TargetFeature.FOREIGN_KEYS) && (has(TargetFeature.SELF_REFERENCES) || !table.equals(parent));
    }

    String keySuffix() {
        return "";
    }

    String tableSuffix(SourceTable table) {
        return "";
    }

    final boolean has(TargetFeature feature) {
        return features.contains(feature);
    }

    final IncompatibilityException cannotLookUp(String category) {
        return new IncompatibilityException(
                "%s can't be asked for an object of the type %s. Deploy it by other means and report it, or skip it."
                        .formatted(displayName, category));
    }

    /** For a target whose times end at the microsecond. */
    static int microseconds(ColumnType type, Consumer<String> note) {
        if (type.scale() > 6) {
            note.accept("seconds keep 6 of their %d decimal places".formatted(type.scale()));
        }
        return Math.min(type.scale(), 6);
    }

    /** For a target that stores a point in time, and not the offset that it was given in. */
    final int instant(ColumnType type, Consumer<String> note) {
        if (source != SourceDialect.POSTGRESQL) {
            note.accept("keeps the instant, but not its offset from UTC");
        }
        return microseconds(type, note);
    }

    /** For a target that reads a dot within quotes as the start of another part. */
    final String withoutDot(String stored) {
        if (stored.contains(".")) {
            throw new IncompatibilityException(
                    "%s takes no dot in a name, and so not %s. Write the DDL by hand.".formatted(displayName, stored));
        }
        return stored;
    }

    private String stored(String part) {
        String bare = Identifiers.unquote(part);
        return storedIfQuoted(isPlain(bare) && !source.dependsOnCase(part) ? fold(bare) : bare);
    }

    /** Backticks may hold a whole path. */
    private List<String> storedInOwnSql(String part) {
        String bare = Identifiers.unquote(part);
        String stored = storedIfQuoted(bare.equals(part) ? fold(bare) : bare);
        return part.startsWith("`") ? List.of(stored.split("\\.", -1)) : List.of(stored);
    }

    private static String joined(TargetName name, UnaryOperator<String> form) {
        return name.parts().stream().map(form).collect(Collectors.joining("."));
    }
}
