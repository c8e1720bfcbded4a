package io.waveplan.database.postgresql;

import io.waveplan.database.CatalogQuery;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.UnplannedObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds what two PostgreSQL databases would still differ in when every wave is done. */
final class PostgresUnplannedObjects {
    private PostgresUnplannedObjects() {}

    static List<UnplannedObject> missingOn(DatabaseConnection target, DatabaseConnection source) throws SQLException {
        Set<UnplannedObject> missing = new HashSet<>(of(source));
        of(target).forEach(missing::remove);
        return missing.stream()
                .sorted(Comparator.comparing(UnplannedObject::kind).thenComparing(UnplannedObject::name))
                .toList();
    }

    private static List<UnplannedObject> of(DatabaseConnection database) throws SQLException {
        Map<CatalogQuery, List<String>> queries =
                database.type().catalog().orElseThrow().loadQueries();
        String sql = Objects.requireNonNull(queries.get(CatalogQuery.UNPLANNED))
                .get(0)
                .replace(
                        ":schemas",
                        Objects.requireNonNull(queries.get(CatalogQuery.SCHEMAS))
                                .get(0));
        List<UnplannedObject> objects = new ArrayList<>();
        database.queryRows(sql).forEach(row -> objects.add(new UnplannedObject(row.get(0), row.get(1))));
        PostgresLargeObjects.describeUnheld(database)
                .ifPresent(unheld -> objects.add(new UnplannedObject("large object", unheld)));
        return objects;
    }
}
