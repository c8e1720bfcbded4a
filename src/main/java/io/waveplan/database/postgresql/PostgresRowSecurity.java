package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.QualifiedName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * FORCE ROW LEVEL SECURITY hides a table's rows from its owner too, and forbids COPY FROM. The owner lifts it within a
 * transaction and restores it before the commit, so no other session ever sees the table without it.
 */
final class PostgresRowSecurity {
    private static final String FORCED = """
            select format('%s.%I', relnamespace::regnamespace, relname) from pg_catalog.pg_class
            where oid = any (array(select to_regclass(?) union select relid from pg_partition_tree(to_regclass(nullif(?, '')))))
              and relforcerowsecurity and row_security_active(oid) and pg_has_role(relowner, 'USAGE')
            order by oid""";
    private static final Set<String> NO_ROLES = Set.of("public", "current_role", "current_user", "session_user");

    private PostgresRowSecurity() {}

    /** Lifts it from a table where it binds this login, and returns what to restore. Its partitions may be in other hands. */
    static List<String> lift(DatabaseConnection target, String table) throws SQLException {
        return lift(target, table, false);
    }

    private static List<String> lift(DatabaseConnection target, String table, boolean withPartitions)
            throws SQLException {
        List<String> forced = target.queryColumn(FORCED, table, withPartitions ? table : "");
        for (String each : forced) {
            target.execute("ALTER TABLE ONLY %s NO FORCE ROW LEVEL SECURITY".formatted(each));
        }
        return forced;
    }

    /** The same for the table that an ALTER is about, those that its foreign keys refer to, and their partitions. */
    static List<String> liftFromNamed(DatabaseConnection target, Tokens alter) throws SQLException {
        List<String> forced = new ArrayList<>();
        for (int at = 1; at < alter.size() - 1; at++) {
            if (alter.is(at, Token.REFERENCES) || (at == 1 && alter.is(at, Token.TABLE))) {
                int name = alter.skipPhrase(alter.skipPhrase(at + 1, "if", "exists"), "only");
                forced.addAll(lift(
                        target, String.join(".", QualifiedName.at(alter, name).parts()), true));
            }
        }
        return forced;
    }

    static void restore(DatabaseConnection target, List<String> tables) throws SQLException {
        for (String table : tables) {
            target.execute("ALTER TABLE ONLY %s FORCE ROW LEVEL SECURITY".formatted(table));
        }
    }

    /** Roles belong to a server and not to a database, so no wave holds them. */
    static void requireRoles(DatabaseConnection target, Tokens policy) throws SQLException {
        int to = policy.find(0, Token.TO);
        if (policy.is(to - 1, "rename")) {
            return;
        }
        List<String> missing = new ArrayList<>();
        for (int at = to + 1; at < policy.size() && policy.isAny(at - 1, Token.TO, Token.COMMA); at += 2) {
            String role = policy.text(at);
            if (!NO_ROLES.contains(Identifiers.key(role))
                    && target.queryValue("select to_regrole(?)", role).isEmpty()) {
                missing.add(role);
            }
        }
        if (!missing.isEmpty()) {
            throw new IncompatibilityException(
                    "The policy is for roles that the target's server lacks: %s. Create them there with CREATE ROLE, and retry."
                            .formatted(String.join(", ", missing)));
        }
    }
}
