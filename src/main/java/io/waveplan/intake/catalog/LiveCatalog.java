package io.waveplan.intake.catalog;

import io.waveplan.database.CatalogQuery;
import io.waveplan.database.ConnectionSettings;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Name;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.names.ReferenceLinker;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** Reads the catalog behind a connection, and hands its objects and needs to the name resolver. */
public record LiveCatalog(ConnectionSettings source, CatalogScope scope) implements EstateLoader {
    private static final String FORMAT = "liveCatalog";
    private static final int EXAMPLES = 10;
    private static final InputLimits NO_LIMITS = new InputLimits(
            0,
            0,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            new InputLimits.EntryLimits(0, Integer.MAX_VALUE, 0),
            InputLimits.DEFAULT.meter());

    @Override
    public ReadResult read(InputLimits limits, IntConsumer progress) {
        CatalogEstateBuilder builder =
                new CatalogEstateBuilder(source.name(), new ReadContext(limits, ForkJoinPool.commonPool(), progress));
        List<String> warnings = new ArrayList<>();
        try (CatalogSession session = CatalogSession.open(source)) {
            ResolvedScope resolved = ResolvedScope.of(scope, source, session);
            Map<String, DatabaseReader> readers = new TreeMap<>();
            for (String database : resolved.databases()) {
                List<String> schemas = resolved.schemasOf(database);
                DatabaseReader reader = new DatabaseReader(session, database, schemas, builder);
                readers.put(database, reader);
                if (!schemas.isEmpty()) {
                    session.useDatabase(database);
                    List<String> before = stateOf(session);
                    reader.readScope();
                    if (!before.equals(stateOf(session))) {
                        warnings.add("Objects were created, changed or dropped while the catalog was read, and this"
                                + " server has no snapshot of it. Plan again at a quiet time.");
                    }
                    warnings.addAll(warningsOf(
                            CatalogQuery.UNPLANNED,
                            "No wave holds an object of the kind '%s', so move these yourself: %s.",
                            session,
                            schemas));
                    warnings.addAll(warningsOf(
                            CatalogQuery.LACKING_PRIVILEGES,
                            "The login may lack %s on %s, and the catalog then hides some objects. Grant it, unless a role gives it.",
                            session,
                            schemas));
                }
            }
            readers.forEach((database, reader) -> {
                if (reader.mayBeNeeded()) {
                    session.useDatabase(database);
                    reader.readOutside();
                }
            });
        }
        String described = scope.describe(source.name());
        if (!builder.hasObjectsToPlan()) {
            throw InvalidInputException.of(
                    InputFault.NO_OBJECTS,
                    "Found no objects in the catalog of %s. Check the scope, and which database the connection opens."
                            .formatted(described));
        }
        ReferenceLinker.LinkedEstate linked = builder.link();
        linked.flaggedWarning("the catalog").ifPresent(warnings::add);
        warnings.addAll(linked.warnings());
        return new ReadResult(
                linked.estate(),
                FORMAT,
                List.of(described),
                0,
                warnings.stream().distinct().toList());
    }

    /**
     * Reads the names of all objects in a scope and the texts of some, under the ids that a whole reading gives them. No
     * limits apply, as the texts are those of a catalog that has passed them.
     */
    public static Estate readAgain(DatabaseConnection connection, CatalogScope scope, Predicate<Name> withText)
            throws SQLException {
        CatalogEstateBuilder builder = new CatalogEstateBuilder(
                connection.settings().name(), new ReadContext(NO_LIMITS, ForkJoinPool.commonPool(), count -> {}));
        String opened =
                connection.type().source().namesDatabases() ? connection.jdbc().getCatalog() : null;
        CatalogSession session = CatalogSession.on(connection);
        ResolvedScope resolved = ResolvedScope.of(scope, connection.settings(), session);
        resolved.schemasByDatabase().forEach((database, schemas) -> {
            session.useDatabase(database);
            new DatabaseReader(session, database, schemas, builder).readDefinitions(withText);
        });
        if (opened != null) {
            session.useDatabase(opened);
        }
        return builder.link().estate();
    }

    private static List<String> stateOf(CatalogSession session) {
        List<String> state = new ArrayList<>();
        session.read(CatalogQuery.STATE, row -> state.add(row.getString(1) + " " + row.getString(2)));
        return state;
    }

    /** One sentence for each value of the query's first column, with the names in its second. */
    private static List<String> warningsOf(
            CatalogQuery query, String sentence, CatalogSession session, List<String> schemas) {
        Map<String, Set<String>> namesByKind = new TreeMap<>();
        session.read(
                query,
                schemas,
                List.of(),
                row -> namesByKind
                        .computeIfAbsent(row.getString(1), first -> new TreeSet<>())
                        .add(row.getString(2)));
        return namesByKind.entrySet().stream()
                .map(kind -> sentence.formatted(kind.getKey(), ShortList.of(kind.getValue(), EXAMPLES)))
                .toList();
    }
}
