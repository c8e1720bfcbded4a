package io.waveplan.database.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.ColumnType;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.ColumnReport;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.MaterializedViews;
import io.waveplan.database.target.ObjectDefinitions;
import io.waveplan.database.target.TableChecksums;
import io.waveplan.database.target.TableLoader;
import io.waveplan.database.target.TablePair;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetFeature;
import io.waveplan.database.target.TargetName;
import io.waveplan.database.target.TargetPreflight;
import io.waveplan.database.target.TransactionalDdl;
import io.waveplan.database.target.UnplannedObject;
import io.waveplan.estate.Name;
import io.waveplan.sql.ddl.CreateStatements;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.RoutineSignature;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. */
public final class PostgresTargetDialect extends TargetDialect {
    private static final int MAX_NAME_LENGTH = 63;
    private static final int MAX_VARCHAR_LENGTH = 10_485_760;

    private static final String RELATION = """
            select 1 from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
            where n.nspname = ? and c.relname = ? and strpos(?, c.relkind::text) > 0""";
    private static final String TYPE = """
            select 1 from pg_catalog.pg_type t join pg_catalog.pg_namespace n on n.oid = t.typnamespace
            left join pg_catalog.pg_class c on c.oid = t.typrelid
            where n.nspname = ? and t.typname = ? and coalesce(c.relkind, 'c') = 'c'""";
    private static final String SIGNATURES = """
            select pg_catalog.oidvectortypes(p.proargtypes)
            from pg_catalog.pg_proc p join pg_catalog.pg_namespace n on n.oid = p.pronamespace
            where n.nspname = ? and p.proname = ? and strpos(?, p.prokind::text) > 0""";
    private static final String TRIGGER_TABLES = """
            select c.relname from pg_catalog.pg_trigger t join pg_catalog.pg_class c on c.oid = t.tgrelid
            join pg_catalog.pg_namespace n on n.oid = c.relnamespace where n.nspname = ? and t.tgname = ?""";
    private static final String POLICY_TABLES =
            "select tablename from pg_catalog.pg_policies where schemaname = ? and policyname = ?";
    private static final String RULE_TABLES =
            "select tablename from pg_catalog.pg_rules where schemaname = ? and rulename = ?";
    private static final String STATISTICS = """
            select 1 from pg_catalog.pg_statistic_ext s join pg_catalog.pg_namespace n on n.oid = s.stxnamespace
            where n.nspname = ? and s.stxname = ?""";
    private static final String CONSTRAINT = """
            select 1 from pg_catalog.pg_constraint c join pg_catalog.pg_namespace n on n.oid = c.connamespace
            where n.nspname = ? and c.conname = ?""";

    PostgresTargetDialect(SourceDialect source) {
        super(
                source,
                "PostgreSQL",
                PostgresSyntax.DIALECT,
                EnumSet.complementOf(EnumSet.of(TargetFeature.NANOSECONDS)));
    }

    @Override
    public Optional<TransactionalDdl> transactionalDdl() {
        return Optional.of(new PostgresTransactions(this));
    }

    @Override
    public Optional<MaterializedViews> materializedViews() {
        return Optional.of(new PostgresMaterializedViews());
    }

    @Override
    public Optional<ObjectDefinitions> definitions() {
        return Optional.of(new PostgresDefinitions(this));
    }

    @Override
    public List<String> signatures(DatabaseConnection target, String category, TargetName name) throws SQLException {
        return new PostgresDefinitions(this)
                .find(target, category, name.withVariant(null)).stream()
                        .map(routine ->
                                RoutineSignature.of(tokens("(" + routine.name().variant() + ")"), 0))
                        .toList();
    }

    @Override
    public Optional<TargetPreflight> preflight() {
        return Optional.of(new PostgresPreflight());
    }

    @Override
    public TableLoader loader() {
        return new PostgresCopyLoader(new PostgresTransactions(this));
    }

    @Override
    protected TableChecksums checksumsOf(TablePair table, List<TablePair.ColumnPair> columns, Set<LossKind> accepted)
            throws SQLException {
        if (PostgresType.isTypeOf(table.source())) {
            return new PostgresChecksums(table, columns, accepted);
        }
        new PostgresSourceDialect().prepareForCopy(table.target());
        return super.checksumsOf(table, columns, accepted);
    }

    /** As pg_dump does. */
    @Override
    public void skipBodyValidation(DatabaseConnection target) throws SQLException {
        target.execute("SET check_function_bodies = off");
    }

    /** Under whatever address, only then do the two contend for a lock. A clone would have the same identifiers. */
    @Override
    public boolean isSameDatabase(DatabaseConnection source, DatabaseConnection target) throws SQLException {
        if (!PostgresType.isTypeOf(source) && !(DatabaseTypes.forServer(source.jdbc()) instanceof PostgresType)) {
            return false;
        }
        String lock = "select pg_try_advisory_xact_lock(%d)"
                .formatted(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
        try {
            source.queryValue(lock);
        } catch (SQLException e) {
            // A server that only speaks PostgreSQL's protocol may have no such locks, and so isn't the target.
            source.requireAlive();
            return false;
        }
        return target.queryValue(lock).equals("f");
    }

    @Override
    public List<UnplannedObject> unplannedObjects(DatabaseConnection source, DatabaseConnection target)
            throws SQLException {
        return PostgresType.isTypeOf(source) ? PostgresUnplannedObjects.missingOn(target, source) : List.of();
    }

    @Override
    public boolean isBuiltInSchema(String stored) {
        return stored.equals(PostgresType.DEFAULT_SCHEMA);
    }

    @Override
    public Optional<String> useSchema(String stored) {
        return Optional.of("SET search_path = %s, %s".formatted(quote(stored), PostgresType.DEFAULT_SCHEMA));
    }

    @Override
    protected String locationQuery() {
        return "select null, current_database(), current_schema()";
    }

    @Override
    protected boolean hasObject(DatabaseConnection target, String category, TargetName name) throws SQLException {
        String schema = name.schema();
        String simple = name.simple();
        return switch (category) {
            case "DATABASE" -> target.hasRows("select 1 from pg_catalog.pg_database where datname = ?", simple);
            case "SCHEMA" -> target.hasRows("select 1 from pg_catalog.pg_namespace where nspname = ?", simple);
            case "ROLE" -> target.hasRows("select 1 from pg_catalog.pg_roles where rolname = ?", simple);
            case "TABLE", "EXTERNAL_TABLE" -> target.hasRows(RELATION, schema, simple, "rpf");
            case "VIEW" -> target.hasRows(RELATION, schema, simple, "v");
            case "MATERIALIZED_VIEW" -> target.hasRows(RELATION, schema, simple, "m");
            case "SEQUENCE" -> target.hasRows(RELATION, schema, simple, "S");
            case "INDEX" -> target.hasRows(RELATION, schema, simple, "iI");
            case "TYPE" -> target.hasRows(TYPE, schema, simple);
            case "CONSTRAINT" -> target.hasRows(CONSTRAINT, schema, simple);
            case "TRIGGER" -> hasVariant(target.queryColumn(TRIGGER_TABLES, schema, simple), name.variant());
            case "POLICY" -> hasVariant(target.queryColumn(POLICY_TABLES, schema, simple), name.variant());
            case "RULE" -> hasVariant(target.queryColumn(RULE_TABLES, schema, simple), name.variant());
            case "STATISTICS" -> target.hasRows(STATISTICS, schema, simple);
            case "FUNCTION", "PROCEDURE" ->
                hasVariant(
                        target.queryColumn(SIGNATURES, schema, simple, category.equals("FUNCTION") ? "faw" : "p"),
                        source instanceof PostgresSourceDialect ? name.variant() : null);
            default -> throw cannotLookUp(category);
        };
    }

    @Override
    protected @Nullable String typeFor(ColumnType type, ColumnReport report) {
        return switch (type.family()) {
            case BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, DATE, UUID ->
                type.family().name();
            case DECIMAL -> type.isSizedUpTo(1000) ? "NUMERIC(%s, %s)".formatted(type.size(), type.scale()) : "NUMERIC";
            case DOUBLE -> "DOUBLE PRECISION";
            case CHAR -> type.isSizedUpTo(MAX_VARCHAR_LENGTH) ? "CHAR(" + type.size() + ")" : "TEXT";
            case TEXT, AS_TEXT -> type.isSizedUpTo(MAX_VARCHAR_LENGTH) ? "VARCHAR(" + type.size() + ")" : "TEXT";
            case BINARY -> "BYTEA";
            case TIME -> "TIME(" + microsecondPrecision(type, report) + ")";
            case TIMESTAMP -> "TIMESTAMP(" + microsecondPrecision(type, report) + ")";
            case TIMESTAMP_WITH_ZONE -> "TIMESTAMPTZ(" + instantPrecision(type, report) + ")";
            case UNKNOWN -> null;
        };
    }

    @Override
    protected String fold(String word) {
        return PostgresSourceDialect.lowerAscii(word);
    }

    @Override
    protected boolean isPlain(String word) {
        return word.matches("[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*");
    }

    @Override
    protected String storedIfQuoted(String word) {
        if (word.getBytes(UTF_8).length > MAX_NAME_LENGTH) {
            throw new IncompatibilityException(
                    "PostgreSQL would cut the name %s to %d bytes. Deploy the object under a shorter one, and report it."
                            .formatted(word, MAX_NAME_LENGTH));
        }
        return word;
    }

    /** A catalog gives the schemas of parameter types only where nothing else tells two routines apart. */
    static boolean hasVariant(List<String> present, @Nullable String variant) {
        if (variant == null) {
            return !present.isEmpty();
        }
        boolean qualified = CatalogDialect.TYPE_QUALIFIER.matcher(variant).find();
        return present.stream()
                .anyMatch(each -> qualified
                        ? comparable(each).equals(comparable(variant))
                        : comparable(CatalogDialect.TYPE_QUALIFIER.matcher(each).replaceAll(""))
                                .equals(comparable(variant)));
    }

    private static String comparable(String variant) {
        return StringUtils.deleteWhitespace(Name.fold(variant)).replaceAll("(?<=^|,)public\\.", "");
    }

    /** A materialized view keeps the rows that it had when it was created or last refreshed. */
    private static final class PostgresMaterializedViews implements MaterializedViews {
        private static final String POPULATED =
                "select relispopulated from pg_catalog.pg_class where oid = to_regclass(?)";

        @Override
        public String refreshStatement(String view) {
            return "REFRESH MATERIALIZED VIEW " + view;
        }

        @Override
        public boolean isCreatedEmpty(CreatedObject view) {
            return CreateStatements.isWithNoData(Tokens.strict(view.strictSql(), PostgresSyntax.DIALECT));
        }

        @Override
        public boolean isPopulatedOn(DatabaseConnection source, Name view) throws SQLException {
            return PostgresType.isTypeOf(source)
                    && source.queryValue(POPULATED, SourceTable.sqlName(source.jdbc(), view))
                            .equals("t");
        }
    }
}
