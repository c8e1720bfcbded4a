package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.TargetPreflight;
import io.waveplan.database.target.UnplannedObject;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/** Asks PostgreSQL for rights, collations, foreign servers and roles. A list is sent as one JSON value. */
final class PostgresPreflight implements TargetPreflight {
    private static final String COLLATION = "collation";
    private static final String SERVER = "foreign server";
    private static final String ROLE = "role";

    private static final WordTable<String> CREATED = new WordTable<String>()
            .put(COLLATION, "collation")
            .put(SERVER, "server")
            .put(ROLE, "role user group");
    private static final WordTable<Boolean> NO_ROLES = WordTable.setOf("public current_user current_role session_user");

    private static final String DENIED = """
            select name, case
                when current_setting('transaction_read_only') = 'on' then 'The target takes no changes: it is a standby, or set to read only.'
                when n.oid is null then format('The schema has to be created. Run GRANT CREATE ON DATABASE %I TO %I.', current_database(), current_user)
                else format('Run GRANT USAGE, CREATE ON SCHEMA %I TO %I.', name, current_user) end
            from jsonb_array_elements_text(cast(? as jsonb)) name left join pg_catalog.pg_namespace n on n.nspname = name
            where current_setting('transaction_read_only') = 'on' or not case
                when n.oid is null then has_database_privilege(current_database(), 'CREATE')
                else has_schema_privilege(n.oid, 'USAGE') and has_schema_privilege(n.oid, 'CREATE') end""";

    /** The catalogs are read directly, as to_regcollation fails on a schema that the login may not use. */
    private static final String MISSING = """
            select kind, name from jsonb_to_recordset(cast(? as jsonb)) wanted (kind text, name text), parse_ident(name) parts
            where not case kind
                when 'role' then exists (select from pg_catalog.pg_roles where rolname = parts[1])
                when 'foreign server' then exists (select from pg_catalog.pg_foreign_server where srvname = parts[1])
                else exists (select from pg_catalog.pg_collation c join pg_catalog.pg_namespace n on n.oid = c.collnamespace
                             where collname = parts[cardinality(parts)] and nspname = coalesce(parts[cardinality(parts) - 1], nspname))
                end""";

    @Override
    public Map<String, String> deniedSchemas(DatabaseConnection target, Set<String> schemas) throws SQLException {
        return target.queryRows(DENIED, JsonMapper.shared().writeValueAsString(schemas)).stream()
                .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1)));
    }

    @Override
    public Set<UnplannedObject> neededBy(Tokens statement) {
        Set<UnplannedObject> needed = new HashSet<>();
        for (int at = 0; at < statement.size(); at++) {
            if (statement.is(at, "collate")) {
                add(needed, COLLATION, statement, at + 1);
            }
        }
        boolean namesRoles = statement.is(0, Token.GRANT) || statement.isPhrase(0, "create", "policy");
        boolean foreignTable = statement.isPhrase(0, "create", "foreign", "table");
        for (int at = 0; at < statement.size(); at = statement.after(at)) {
            if (foreignTable
                    && statement.is(at, "server")
                    && !statement.isAny(at - 1, Token.DOT, Token.TABLE, Token.OF)) {
                add(needed, SERVER, statement, at + 1);
            } else if (namesRoles && statement.is(at, Token.TO)) {
                do {
                    if (!statement.isIn(++at, NO_ROLES)) {
                        add(needed, ROLE, statement, at);
                    }
                } while (statement.is(++at, Token.COMMA));
            } else if ((statement.isPhrase(at - 1, "owner", "to")
                            || (statement.is(at, "authorization") && statement.is(1, Token.SCHEMA)))
                    && !statement.is(at - 2, "rename")
                    && !statement.is(at - 2, Token.COLUMN)
                    && !statement.isIn(at + 1, NO_ROLES)) {
                add(needed, ROLE, statement, at + 1);
            }
        }
        return needed;
    }

    @Override
    public Set<UnplannedObject> createdBy(Tokens statement) {
        Set<UnplannedObject> created = new HashSet<>();
        String kind = statement.is(0, Token.CREATE) ? statement.lookUp(1, CREATED) : null;
        if (kind != null) {
            add(created, kind, statement, statement.skipPhrase(2, "if", "not", "exists"));
        }
        return created;
    }

    @Override
    public Set<UnplannedObject> missing(DatabaseConnection target, Set<UnplannedObject> needed) throws SQLException {
        List<List<String>> rows = target.queryRows(MISSING, JsonMapper.shared().writeValueAsString(needed));
        return rows.stream()
                .map(row -> new UnplannedObject(row.get(0), row.get(1)))
                .collect(Collectors.toSet());
    }

    private static void add(Set<UnplannedObject> objects, String kind, Tokens statement, int at) {
        boolean qualified =
                statement.is(at + 1, Token.DOT) && statement.at(at + 2).isWord();
        if (statement.isName(at)) {
            objects.add(new UnplannedObject(
                    kind, qualified ? statement.text(at) + "." + statement.text(at + 2) : statement.text(at)));
        }
    }
}
