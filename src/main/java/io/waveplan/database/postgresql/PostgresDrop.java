package io.waveplan.database.postgresql;

import static java.util.Objects.requireNonNull;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.TargetConflictException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.postgresql.util.PSQLException;

/**
 * Drops one object, in a transaction that is open. Even without CASCADE, a table takes its indexes, triggers, partitions
 * and sequences with it, so those are looked for here. The server refuses for all else that depends on it.
 */
record PostgresDrop(DatabaseConnection target, String key) {
    private static final Map<Character, String> CATALOGS = Map.of(
            'r',
            "pg_class",
            't',
            "pg_type",
            'f',
            "pg_proc",
            'g',
            "pg_trigger",
            'p',
            "pg_policy",
            'w',
            "pg_rewrite",
            's',
            "pg_statistic_ext");

    private static final String IDENTIFY =
            "select replace(type, ' object', ''), identity from pg_identify_object(cast(? as regclass), cast(? as oid), 0)";

    /** What a partition has from its parent (P) comes back when it is attached again. */
    private static final String PARTS = """
            select distinct case classid::regclass::text when 'pg_class' then 'r' when 'pg_trigger' then 'g' when 'pg_policy' then 'p'
                       when 'pg_rewrite' then 'w' when 'pg_statistic_ext' then 's' else 'x' end || objid,
                   pg_describe_object(classid, objid, 0)
            from pg_catalog.pg_depend d
            where refclassid = 'pg_class'::regclass and refobjid = cast(? as oid) and deptype = 'a'
              and classid not in ('pg_constraint'::regclass, 'pg_attrdef'::regclass)
              and not exists (select from pg_catalog.pg_depend above
                              where above.classid = d.classid and above.objid = d.objid and above.deptype = 'P')
            order by 2""";

    private static final String HAS_DEPENDENTS = "2BP01";

    /** Each part's key, with its kind and name. */
    Map<String, String> parts() throws SQLException {
        Map<String, String> parts = new LinkedHashMap<>();
        if (key.startsWith("r")) {
            target.queryRows(PARTS, key.substring(1)).forEach(row -> parts.put(row.get(0), row.get(1)));
        }
        return parts;
    }

    void run(Set<String> expendable, Set<String> kept) throws SQLException {
        List<String> object = identify(key);
        String kind = object.get(0);
        String name = object.get(1);
        // Whoever uses the object would queue behind a lock that is waited for.
        target.execute("SET LOCAL lock_timeout = '10s'");
        if (kind.equals("table")) {
            // With row security off, a policy that would hide rows is an error.
            target.execute("LOCK TABLE ONLY %s; SET LOCAL row_security = off".formatted(name));
            PostgresRowSecurity.lift(target, name);
            if (target.hasRows("select from %s limit 1".formatted(name))) {
                throw TargetConflictException.holdsRows(name);
            }
            target.execute("SET LOCAL row_security TO DEFAULT");
        } else if (kind.equals("sequence")
                && target.queryValue("select is_called from " + name).equals("t")) {
            throw new TargetConflictException(
                    "%s has given out numbers, which a new sequence would give again. Alter it on the target."
                            .formatted(name));
        }
        Map<String, String> inTheWay = parts();
        for (String sequence : kept) {
            if (inTheWay.remove(sequence) != null) {
                target.execute("ALTER SEQUENCE %s OWNED BY NONE"
                        .formatted(identify(sequence).get(1)));
            }
        }
        inTheWay.keySet().removeAll(expendable);
        if (!inTheWay.isEmpty()) {
            throw TargetConflictException.isNeeded(name, String.join(", ", inTheWay.values()));
        }
        try {
            target.execute(
                    "DROP %s %s RESTRICT".formatted(kind, kind.equals("aggregate") ? name.replace("()", "(*)") : name));
        } catch (PSQLException e) {
            if (HAS_DEPENDENTS.equals(e.getSQLState()) && e.getServerErrorMessage() != null) {
                // The rest of the answer advises CASCADE.
                throw TargetConflictException.isNeeded(
                        name,
                        Objects.toString(
                                        e.getServerErrorMessage().getDetail(),
                                        e.getServerErrorMessage().getMessage())
                                .replace("\n", "; "));
            }
            throw e;
        }
        target.execute("SET LOCAL lock_timeout TO DEFAULT");
    }

    private List<String> identify(String object) throws SQLException {
        return target.queryRows(IDENTIFY, requireNonNull(CATALOGS.get(object.charAt(0))), object.substring(1))
                .get(0);
    }
}
