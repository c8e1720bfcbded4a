package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Asks a server whether two statements say the same. PostgreSQL writes an expression differently from version to version,
 * and even after reading its own text, as for {@code IN} on a {@code varchar}. So the server reads both as temporary
 * objects, which are rolled back, and writes them out again.
 *
 * @param key that of the object which the statements are about
 */
record PostgresEquivalence(DatabaseConnection server, String key) {
    /** A FROM clause in which the names in the object's expressions mean what they do there. */
    private static final String SCOPE = """
            select case left(k, 1)
                when 'r' then coalesce((select indrelid from pg_index where indexrelid = id), id)::regclass::text
                when 'p' then (select polrelid::regclass::text from pg_policy where oid = id)
                when 's' then (select stxrelid::regclass::text from pg_statistic_ext where oid = id)
                when 'g' then (select format('%1$s new, %1$s old', tgrelid::regclass) from pg_trigger where oid = id)
                when 'w' then (select format('%1$s new, %1$s old', ev_class::regclass) from pg_rewrite where oid = id)
                when 't' then (select format('(select null::%s as value) domain', format_type(typbasetype, typtypmod))
                               from pg_type where oid = id) end
            from (select k, substr(k, 2)::oid from cast(? as text) k) object (k, id)""";

    boolean holds(Tokens one, Tokens other) throws SQLException {
        if (key.startsWith("f")
                && one.isPhrase(0, "create", "or", "replace")
                && other.isPhrase(0, "create", "or", "replace")) {
            return areEqual(routine(one), routine(other));
        }
        if (isView(one) && isView(other)) {
            int as = one.find(0, Token.AS);
            return one.text(0, as).equals(other.text(0, other.find(0, Token.AS)))
                    && isEmpty(one) == isEmpty(other)
                    && areEqual(query(queryOf(one)), query(queryOf(other)));
        }
        return holdsBetween(one, 0, one.size(), other, 0, other.size());
    }

    /** Outside parentheses the tokens have to be equal. What is within them is an expression, or a list that holds some. */
    private boolean holdsBetween(Tokens one, int from, int end, Tokens other, int otherFrom, int otherEnd)
            throws SQLException {
        int at = from;
        int otherAt = otherFrom;
        for (; at < end && otherAt < otherEnd; at = one.after(at), otherAt = other.after(otherAt)) {
            String text = one.text(at, one.after(at) - 1);
            String otherText = other.text(otherAt, other.after(otherAt) - 1);
            if (text.equals(otherText)) {
                continue;
            }
            if (!one.is(at, Token.OPEN_PAREN) || !other.is(otherAt, Token.OPEN_PAREN)) {
                return false;
            }
            Optional<String> expression = expression(text);
            boolean same = expression.isPresent()
                    ? areEqual(expression, expression(otherText))
                    : holdsBetween(one, at + 1, one.after(at) - 1, other, otherAt + 1, other.after(otherAt) - 1);
            if (!same) {
                return false;
            }
        }
        return at == end && otherAt == otherEnd;
    }

    /** A list in parentheses is a row, which no view can have as a column. */
    private Optional<String> expression(String text) throws SQLException {
        return query("SELECT %s IS NULL FROM %s".formatted(text, server.queryValue(SCOPE, key)));
    }

    private Optional<String> query(String text) throws SQLException {
        return rewritten(
                "CREATE TEMPORARY VIEW compared AS " + text, "select pg_get_viewdef('pg_temp.compared'::regclass)");
    }

    /** It keeps its simple name, by which its body may refer to parameters. */
    private Optional<String> routine(Tokens create) throws SQLException {
        return rewritten(
                "CREATE %s pg_temp.%s".formatted(create.text(3), create.textFrom(create.endOfName(4) - 1)),
                "select pg_get_functiondef(objid) from pg_depend"
                        + " where refclassid = 'pg_namespace'::regclass and refobjid = pg_my_temp_schema() and classid = 'pg_proc'::regclass");
    }

    /** Empty if the server refuses the statement. */
    private Optional<String> rewritten(String create, String read) throws SQLException {
        try {
            return PostgresDefinitions.withoutTrace(server, () -> {
                server.execute(create);
                return Optional.of(server.queryValue(read));
            });
        } catch (SQLException e) {
            server.requireAlive();
            return Optional.empty();
        }
    }

    private static boolean areEqual(Optional<String> one, Optional<String> other) {
        return one.isPresent() && one.equals(other);
    }

    private static boolean isView(Tokens statement) {
        return statement.isPhrase(0, "create", "view") || statement.isPhrase(0, "create", "materialized", "view");
    }

    private static boolean isEmpty(Tokens view) {
        return view.endsWith("with", "no", "data");
    }

    private static String queryOf(Tokens view) {
        return view.text(view.find(0, Token.AS) + 1, view.size() - (isEmpty(view) ? 4 : 1));
    }
}
