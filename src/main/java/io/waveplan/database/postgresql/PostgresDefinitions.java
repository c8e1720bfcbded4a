package io.waveplan.database.postgresql;

import static java.util.Objects.requireNonNull;

import io.waveplan.database.CatalogQuery;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.ObjectDefinitions;
import io.waveplan.database.target.TargetConflictException;
import io.waveplan.database.target.TargetName;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.SqlStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.function.FailableSupplier;

/** Has single objects written out by the queries that read the catalog. An object's identity is its key there. */
record PostgresDefinitions(PostgresTargetDialect dialect) implements ObjectDefinitions {
    private static final Map<CatalogQuery, List<String>> QUERIES =
            new PostgresType().catalog().orElseThrow().loadQueries();

    /** All that changes how a name or a constant is written. The driver sets the style of dates itself. */
    private static final String SETTINGS = """
            SET LOCAL search_path = ''; SET LOCAL quote_all_identifiers = off; SET LOCAL standard_conforming_strings = on;
            SET LOCAL intervalstyle = postgres; SET LOCAL timezone = 'UTC'; SET LOCAL extra_float_digits = 3;
            SET LOCAL bytea_output = hex; SET LOCAL lc_monetary = 'C'; SET LOCAL check_function_bodies = off; SET LOCAL jit = off;
            SET LOCAL waveplan.comparing = on""";

    /** Each query gives a key, a variant and a transaction, for a schema and a name. */
    private static final Map<String, String> FINDERS = Map.ofEntries(
            Map.entry("SCHEMA", "select 'n' || oid, '', xmin from pg_namespace where ? = '' and nspname = ?"),
            Map.entry("TABLE", relations("relkind in ('r', 'p', 'f')")),
            Map.entry("EXTERNAL_TABLE", relations("relkind in ('r', 'p', 'f')")),
            Map.entry("VIEW", relations("relkind = 'v'")),
            Map.entry("MATERIALIZED_VIEW", relations("relkind = 'm'")),
            Map.entry("SEQUENCE", relations("relkind = 'S'")),
            // An invalid index serves no query. A partitioned table's is invalid until its partitions have theirs.
            Map.entry(
                    "INDEX",
                    relations(
                            "exists (select from pg_index where indexrelid = o.oid and (indisvalid or relkind = 'I'))")),
            Map.entry(
                    "TYPE",
                    inSchema(
                            "t",
                            "pg_type",
                            "typ",
                            "''",
                            "not exists (select from pg_class where oid = typrelid and relkind <> 'c')")),
            Map.entry("FUNCTION", inSchema("f", "pg_proc", "pro", "oidvectortypes(proargtypes)", "prokind <> 'p'")),
            Map.entry("PROCEDURE", inSchema("f", "pg_proc", "pro", "oidvectortypes(proargtypes)", "prokind = 'p'")),
            Map.entry("STATISTICS", inSchema("s", "pg_statistic_ext", "stx", "''", "true")),
            Map.entry("TRIGGER", onTable("g", "pg_trigger", "tgrelid", "tgparentid = 0 and tgname")),
            Map.entry("POLICY", onTable("p", "pg_policy", "polrelid", "polname")),
            Map.entry("RULE", onTable("w", "pg_rewrite", "ev_class", "rulename")));

    /** The relations that the additions of an object are read from: its own, its parts, its parents and its owner. */
    private static final String RELATED = """
            with own (oid) as (select %1$d::oid union all select typrelid from pg_type where oid = %1$d and typrelid <> 0)
            select string_agg(oid::text, ',') from (
                select oid from own
                union select d.objid from own join pg_depend d on d.refclassid = 'pg_class'::regclass and d.refobjid = own.oid
                      join pg_class c on d.classid = c.tableoid and d.objid = c.oid and c.relkind in ('S', 't')
                union select indexrelid from own join pg_index on indrelid = own.oid
                union select refobjid from pg_depend
                      where classid = 'pg_class'::regclass and objid = %1$d and refclassid = classid) related""";

    /**
     * The query for additions reads whole catalogs. These take their names, and leave it the rows of one object. Its
     * parameters are the object's oid, the related ones, and the query.
     */
    private static final String NARROWED = """
            with pg_class as (select tableoid, * from pg_catalog.pg_class where oid in (%2$s)),
                 pg_index as (select * from pg_catalog.pg_index where indexrelid in (%2$s)),
                 pg_inherits as (select * from pg_catalog.pg_inherits where inhrelid = %1$d),
                 pg_attrdef as (select tableoid, * from pg_catalog.pg_attrdef where adrelid in (%2$s)),
                 pg_constraint as (select tableoid, * from pg_catalog.pg_constraint where conrelid in (%2$s) or contypid = %1$d),
                 pg_proc as (select tableoid, * from pg_catalog.pg_proc where oid = %1$d),
                 pg_trigger as (select tableoid, * from pg_catalog.pg_trigger where oid = %1$d),
                 pg_rewrite as (select tableoid, * from pg_catalog.pg_rewrite where oid = %1$d),
                 pg_policy as (select tableoid, * from pg_catalog.pg_policy where oid = %1$d),
                 pg_sequence as (select * from pg_catalog.pg_sequence where seqrelid in (%2$s)),
                 pg_description as (select * from pg_catalog.pg_description
                                    where objoid = any (array[%2$s]::oid[] || array(select oid from pg_constraint)))
            select statement from (%3$s) additions where object_key = ?""";

    /** No dump shows that the triggers which enforce a foreign key are off. */
    private static final String KEYS_TURNED_OFF = """
            select distinct format('ALTER TABLE %s DISABLE TRIGGER ALL', tgrelid::regclass) from pg_trigger
            where tgrelid = cast(? as oid) and tgisinternal and tgconstraint <> 0 and tgenabled = 'D'""";

    private static final WordTable<Boolean> AFTER_TYPE = WordTable.setOf("collate default generated constraint not");

    private static final String LOOSE_INDEXES = """
            select 'r' || x.oid from pg_class t join pg_index i on i.indrelid = t.oid join pg_class x on x.oid = i.indexrelid
            where t.oid = cast(? as oid) and t.relispartition and not x.relispartition""";

    @Override
    public boolean covers(String category) {
        return FINDERS.containsKey(category);
    }

    @Override
    public List<StoredObject> find(DatabaseConnection database, String category, TargetName name) throws SQLException {
        List<List<String>> rows = withoutTrace(
                database,
                () -> database.queryRows(requireNonNull(FINDERS.get(category)), name.schema(), name.simple()));
        boolean exact = rows.stream().anyMatch(row -> row.get(1).equals(name.variant()));
        return rows.stream()
                .filter(row -> exact
                        ? row.get(1).equals(name.variant())
                        : PostgresTargetDialect.hasVariant(List.of(row.get(1)), name.variant()))
                .map(row -> new StoredObject(row.get(0), name.withVariant(row.get(1)), Long.parseLong(row.get(2))))
                .toList();
    }

    @Override
    public ObjectDefinition read(DatabaseConnection database, StoredObject object) throws SQLException {
        return withoutTrace(database, () -> {
            List<String> statements = statementsOf(database, object.identity());
            List<String> nearby = new ArrayList<>();
            if (object.identity().startsWith("r")) {
                String oid = String.valueOf(oidOf(object.identity()));
                statements.addAll(database.queryColumn(KEYS_TURNED_OFF, oid));
                for (String index : database.queryColumn(LOOSE_INDEXES, oid)) {
                    nearby.addAll(statementsOf(database, index));
                }
            }
            return new ObjectDefinition(
                    statements,
                    nearby,
                    String.valueOf(database.jdbc().getMetaData().getDatabaseMajorVersion()));
        });
    }

    @Override
    public boolean meanTheSame(DatabaseConnection target, StoredObject object, String one, String other)
            throws SQLException {
        return withoutTrace(
                target,
                () -> new PostgresEquivalence(target, object.identity())
                        .holds(dialect.tokens(one), dialect.tokens(other)));
    }

    @Override
    public String beforeDeferred(String statement) {
        Tokens tokens = dialect.tokens(statement);
        boolean waits = tokens.isPhrase(0, "comment", "on", "constraint")
                || (tokens.is(0, Token.ALTER)
                        && (tokens.contains(Token.REFERENCES)
                                || tokens.endsWith("not", "valid")
                                || tokens.isPhrase(tokens.size() - 3, "validate", "constraint")));
        return waits ? "" : Strings.CS.removeEnd(statement, "\nWITH NO DATA");
    }

    @Override
    public List<String> withoutColumnTypes(String statement) {
        Tokens tokens = dialect.tokens(statement);
        int open = tokens.find(0, Token.OPEN_PAREN);
        if (!tokens.is(0, Token.CREATE) || tokens.find(0, Token.TABLE) > 2 || open >= tokens.size()) {
            return List.of(statement);
        }
        int close = tokens.after(open) - 1;
        List<String> pieces = new ArrayList<>(List.of(tokens.text(0, open) + tokens.textFrom(close)));
        for (int column = open + 1; column < close; ) {
            int end = Math.min(close, tokens.find(column, Token.COMMA));
            int rules = IntStream.range(column + 1, end)
                    .filter(at -> tokens.isIn(at, AFTER_TYPE))
                    .findFirst()
                    .orElse(end);
            pieces.add("COLUMN " + tokens.text(column) + (rules < end ? " " + tokens.text(rules, end - 1) : ""));
            column = end + 1;
        }
        return pieces;
    }

    @Override
    public List<String> partsOf(DatabaseConnection target, StoredObject object) throws SQLException {
        return List.copyOf(new PostgresDrop(target, object.identity()).parts().keySet());
    }

    @Override
    public void drop(DatabaseConnection target, List<StoredObject> objects, Set<String> expendable, Set<String> kept)
            throws SQLException {
        // They may rest on each other in any order, so each is tried until none is left that can go.
        Deque<StoredObject> left = new ArrayDeque<>(objects);
        for (int refused = 0; !left.isEmpty(); ) {
            StoredObject object = left.remove();
            Savepoint before = target.jdbc().setSavepoint();
            try {
                new PostgresDrop(target, object.identity()).run(expendable, kept);
                refused = 0;
            } catch (TargetConflictException e) {
                left.add(object);
                if (++refused > left.size()) {
                    throw e;
                }
                target.jdbc().rollback(before);
            }
        }
    }

    static long oidOf(String key) {
        return Long.parseLong(key.substring(1));
    }

    private List<String> statementsOf(DatabaseConnection database, String key) throws SQLException {
        List<String> statements = new ArrayList<>();
        for (List<String> row :
                database.queryRows(queryFor(CatalogQuery.DEFINITIONS).replace(":keys", "cast(? as text)"), key)) {
            dialect.statements(row.get(1)).stream().map(SqlStatement::sql).forEach(statements::add);
        }
        long oid = oidOf(key);
        String additions = queryFor(CatalogQuery.ADDITIONS).replace(":schemas", "select nspname from pg_namespace");
        statements.addAll(database.queryColumn(
                NARROWED.formatted(oid, database.queryValue(RELATED.formatted(oid)), additions), key));
        return statements;
    }

    private static String queryFor(CatalogQuery query) {
        return requireNonNull(QUERIES.get(query)).get(0);
    }

    /** Does work under the settings, and then undoes all of it, which frees its locks too. */
    static <T> T withoutTrace(DatabaseConnection database, FailableSupplier<T, SQLException> work) throws SQLException {
        Connection jdbc = database.jdbc();
        boolean autoCommit = jdbc.getAutoCommit();
        jdbc.setAutoCommit(false);
        Savepoint before = jdbc.setSavepoint();
        try {
            database.execute(SETTINGS);
            return work.get();
        } finally {
            jdbc.rollback(before);
            jdbc.releaseSavepoint(before);
            jdbc.setAutoCommit(autoCommit);
        }
    }

    private static String relations(String condition) {
        return inSchema("r", "pg_class", "rel", "''", condition);
    }

    private static String inSchema(String letter, String catalog, String prefix, String variant, String condition) {
        return """
                select '%1$s' || o.oid, %4$s, o.xmin from %2$s o join pg_namespace n on n.oid = %3$snamespace
                where nspname = ? and %3$sname = ? and %5$s""".formatted(letter, catalog, prefix, variant, condition);
    }

    private static String onTable(String letter, String catalog, String table, String name) {
        return """
                select '%s' || o.oid, relname, o.xmin from %s o join pg_class c on c.oid = %s
                join pg_namespace n on n.oid = relnamespace where nspname = ? and %s = ?""".formatted(letter, catalog, table, name);
    }
}
