package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.references.SqlReference;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Finds the tables that a name such as {@code sales.orders_*} stands for. */
final class WildcardTables {

    private final List<Unit> objects;

    /** By schema and name. It is filled when the first such name comes. */
    private final NavigableMap<String, List<Name>> tables = new TreeMap<>();

    private boolean indexed;

    WildcardTables(List<Unit> objects) {
        this.objects = objects;
    }

    /** One reference for each table that fits; the reference itself if none does, or if it has no wildcard. */
    List<SqlReference> expand(SqlReference reference) {
        Name name = reference.name();
        if (!name.simple().endsWith("*")) {
            return List.of(reference);
        }
        if (!indexed) {
            indexed = true;
            objects.stream()
                    .filter(unit -> unit.type().isTable())
                    .forEach(unit -> tables.computeIfAbsent(
                                    key(unit.name().schema(), unit.name()), first -> new ArrayList<>())
                            .add(unit.name()));
        }
        List<String> path = reference.usage().searchPath();
        String prefix = StringUtils.chop(key(path.isEmpty() ? name.schema() : path.get(0), name));
        String database = Identifiers.key(name.database());
        List<SqlReference> each = tables.subMap(prefix, prefix + Character.MAX_VALUE).values().stream()
                .flatMap(List::stream)
                .filter(table -> database.isEmpty()
                        || table.database().isEmpty()
                        || Identifiers.key(table.database()).equals(database))
                .map(table -> new SqlReference(
                        Name.of(name.database(), name.schema(), table.simple()), reference.usage(), reference.verb()))
                .toList();
        return each.isEmpty() ? List.of(reference) : each;
    }

    private static String key(String schema, Name name) {
        return Identifiers.key(schema) + "." + Identifiers.key(name.simple());
    }
}
