package io.waveplan.intake.catalog;

import static io.waveplan.intake.catalog.CatalogSession.text;

import io.waveplan.database.CatalogQuery;
import io.waveplan.estate.Definition;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ObjectTypeParser;
import io.waveplan.sql.references.ReferenceScanner;
import io.waveplan.sql.references.ScanResult;
import io.waveplan.sql.statements.NameScope;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableBiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one database: first its schemas in scope, and later, of the others, just the objects that may be needed. */
final class DatabaseReader {
    private static final String NO_TEXT =
            "Its definition can't be read: it is encrypted, not SQL, or hidden from the login.";

    private final CatalogSession session;
    private final String database;
    private final List<String> schemas;
    private final CatalogEstateBuilder builder;
    private final ObjectTypeParser types = new ObjectTypeParser();
    private final Map<String, PartialObject> entries = new LinkedHashMap<>();
    private final Map<String, List<PendingNeed>> waitingByKey = new HashMap<>();

    /** An object, while the queries add to it. */
    private static final class PartialObject {
        final CatalogEntry listed;
        final StringBuilder text = new StringBuilder(0);
        final StringBuilder additions = new StringBuilder(0);
        Unit unit;

        PartialObject(CatalogEntry listed, Unit unit) {
            this.listed = listed;
            this.unit = unit;
        }
    }

    /** A need for a key that isn't in scope. If it isn't outside either, it is the system's or an extension's. */
    private record PendingNeed(Unit caller, String verb) {}

    DatabaseReader(CatalogSession session, String database, List<String> schemas, CatalogEstateBuilder builder) {
        this.session = session;
        this.database = database;
        this.schemas = schemas;
        this.builder = builder;
    }

    void readScope() {
        list(schemas, listed -> true, (listed, unit) -> entries.put(listed.key(), new PartialObject(listed, unit)));
        List<String> keys = List.copyOf(entries.keySet());
        readAbout(CatalogQuery.SIZES, keys, this::takeSize);
        readAbout(CatalogQuery.DEFINITIONS, keys, (entry, row) -> takeText(entry, row, 2));
        readAbout(CatalogQuery.ADDITIONS, keys, this::takeAddition);
        session.read(CatalogQuery.IDENTITIES, row -> {
            Name table = Name.of("", session.spell(row.getString(1)), session.spell(row.getString(3)));
            builder.addIdentity(row.getString(2), table);
        });
        NameScope scope = new NameScope("", session.column(CatalogQuery.PATH));
        entries.values().forEach(entry -> define(entry, scope));
        readAbout(CatalogQuery.DEPENDENCIES, keys, this::takeNeed);
        entries.clear();
    }

    /** Whether something in scope, in any database, may need an object of this one. */
    boolean mayBeNeeded() {
        return !schemas.isEmpty() || builder.mayNeedDatabase(database);
    }

    void readOutside() {
        Set<String> inScope = Set.copyOf(schemas);
        List<String> others = session.column(CatalogQuery.SCHEMAS).stream()
                .filter(schema -> !inScope.contains(schema))
                .toList();
        list(
                others,
                listed -> waitingByKey.containsKey(listed.key()) || builder.mayNeedObject(listed.name()),
                (listed, unit) -> {
                    builder.add(unit.excluded(Exclusion.OUT_OF_SCOPE));
                    waitingByKey
                            .getOrDefault(listed.key(), List.of())
                            .forEach(need -> builder.addNeed(need.caller, unit, need.verb));
                });
        session.read(CatalogQuery.SUPPLIED, row -> builder.addSupplied(row.getString(1), row.getString(2)));
    }

    private void list(List<String> inSchemas, Predicate<CatalogEntry> wanted, BiConsumer<CatalogEntry, Unit> taker) {
        List<CatalogEntry> objects = new ArrayList<>();
        session.read(CatalogQuery.OBJECTS, inSchemas, List.of(), row -> {
            CatalogEntry listed = CatalogEntry.of(row, types);
            if (wanted.test(listed)) {
                builder.countObject();
                objects.add(listed);
            }
        });
        new CatalogNaming(session, database).name(objects, taker);
    }

    private void readAbout(
            CatalogQuery section,
            List<String> keys,
            FailableBiConsumer<PartialObject, ResultSet, SQLException> handler) {
        session.read(section, schemas, keys, row -> {
            PartialObject entry = entries.get(row.getString(1));
            if (entry != null) {
                handler.accept(entry, row);
            }
        });
    }

    private void takeSize(PartialObject entry, ResultSet row) throws SQLException {
        entry.unit = entry.unit.withVolume(new Volume(number(row, 2), number(row, 3), null));
    }

    private void takeText(PartialObject entry, ResultSet row, int firstColumn) throws SQLException {
        int longest = builder.limits().entry().valueLength();
        for (int column = firstColumn; column <= row.getMetaData().getColumnCount(); column++) {
            String piece = text(row, column);
            if (piece.length() > longest - entry.text.length()) {
                throw InvalidInputException.of(
                        InputFault.LIMIT_EXCEEDED,
                        String.format(
                                Locale.ROOT,
                                "The definition of %s has more than %,d characters, which is the limit (value-length).",
                                entry.unit.name().qualified(),
                                longest));
            }
            builder.countText(piece.length());
            entry.text.append(piece);
        }
    }

    private void takeAddition(PartialObject entry, ResultSet row) throws SQLException {
        String statement = text(row, 2);
        builder.countText(statement.length());
        entry.additions.append('\n').append(statement).append(';');
    }

    private void define(PartialObject entry, NameScope scope) {
        CatalogEntry listed = entry.listed;
        if (entry.text.isEmpty() && listed.type().equals(ObjectType.of("procedure"))) {
            session.readProcedure(listed.schema(), listed.name(), row -> takeText(entry, row, 1));
        }
        String sql = entry.text.toString();
        entry.text.setLength(0);
        entry.text.trimToSize();
        List<String> doubts =
                !listed.hasBody() ? List.of() : sql.isBlank() ? List.of(NO_TEXT) : scan(entry.unit, sql, scope);
        entry.unit = entry.unit.definedBy("", new Definition(0, sql.isEmpty() ? sql : sql + entry.additions, doubts));
        builder.add(entry.unit);
    }

    private List<String> scan(Unit unit, String sql, NameScope scope) {
        ScanResult scan = ReferenceScanner.scan(sql, session.sqlDialect(), scope);
        builder.addScan(unit, scan, session.dialect().defaultSchema());
        return scan.doubts();
    }

    private void takeNeed(PartialObject caller, ResultSet row) throws SQLException {
        builder.countNeed();
        String verb = text(row, 2);
        String key = row.getString(3);
        PartialObject needed = entries.get(key);
        if (needed != null) {
            builder.addNeed(caller.unit, needed.unit, verb);
        } else if (key != null) {
            waitingByKey.computeIfAbsent(key, first -> new ArrayList<>(1)).add(new PendingNeed(caller.unit, verb));
        } else {
            String place = Stream.of(text(row, 4), text(row, 5))
                    .filter(part -> !part.isEmpty())
                    .map(session::spell)
                    .collect(Collectors.joining("."));
            Name name = Name.of(place, session.spell(text(row, 6)), session.spell(text(row, 7)));
            builder.addNeed(caller.unit, NameReference.of(name, null), verb);
        }
    }

    private static @Nullable Long number(ResultSet row, int column) throws SQLException {
        BigDecimal value = row.getBigDecimal(column);
        return value == null ? null : value.longValue();
    }
}
