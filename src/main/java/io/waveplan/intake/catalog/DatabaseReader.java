package io.waveplan.intake.catalog;

import io.waveplan.database.CatalogDialect;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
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
    private final Map<String, PartialObject> objects = new LinkedHashMap<>();
    private final Map<String, List<PendingNeed>> pendingByKey = new HashMap<>();

    /** An object, while the queries add to it. */
    private static final class PartialObject {
        final CatalogEntry entry;
        final StringBuilder text = new StringBuilder(0);
        final StringBuilder additions = new StringBuilder(0);
        Unit unit;

        PartialObject(CatalogEntry entry, Unit unit) {
            this.entry = entry;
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
        list(schemas, entry -> true, (entry, unit) -> objects.put(entry.key(), new PartialObject(entry, unit)));
        List<String> keys = List.copyOf(objects.keySet());
        readForObjects(CatalogQuery.SIZES, keys, this::setSize);
        readTexts(keys);
        session.read(CatalogQuery.IDENTITIES, row -> {
            Name table = Name.of("", session.spell(row.getString(1)), session.spell(row.getString(3)));
            builder.addIdentity(row.getString(2), table);
        });
        NameScope scope = new NameScope("", session.column(CatalogQuery.PATH));
        objects.values().forEach(object -> define(object, scope));
        readForObjects(CatalogQuery.DEPENDENCIES, keys, this::addNeed);
        objects.clear();
    }

    /** Lists the objects in scope without their needs, and reads the texts of only some. */
    void readDefinitions(Predicate<Name> wanted) {
        list(schemas, entry -> true, (entry, unit) -> {
            if (wanted.test(unit.name())) {
                objects.put(entry.key(), new PartialObject(entry, unit));
            } else {
                builder.add(unit);
            }
        });
        readTexts(List.copyOf(objects.keySet()));
        objects.values().forEach(object -> define(object, null));
    }

    private void readTexts(List<String> keys) {
        readForObjects(CatalogQuery.DEFINITIONS, keys, (object, row) -> appendText(object, row, 2));
        readForObjects(CatalogQuery.ADDITIONS, keys, this::appendAddition);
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
                entry -> pendingByKey.containsKey(entry.key()) || builder.mayNeedObject(entry.name()),
                (entry, unit) -> {
                    builder.add(unit.excluded(Exclusion.OUT_OF_SCOPE));
                    pendingByKey
                            .getOrDefault(entry.key(), List.of())
                            .forEach(need -> builder.addNeed(need.caller, unit, need.verb));
                });
        session.read(CatalogQuery.SUPPLIED, row -> builder.addSupplied(row.getString(1), row.getString(2)));
    }

    /**
     * Lists objects under the names that the reader of scripts gives them, so that an object has one id whichever way
     * it was read. Those that share a name and a type get in parentheses what tells them apart.
     */
    private void list(List<String> inSchemas, Predicate<CatalogEntry> wanted, BiConsumer<CatalogEntry, Unit> consumer) {
        Map<List<Object>, List<CatalogEntry>> byName = new LinkedHashMap<>();
        session.read(CatalogQuery.OBJECTS, inSchemas, List.of(), row -> {
            CatalogEntry entry = CatalogEntry.of(row, types);
            if (wanted.test(entry)) {
                builder.countObject();
                byName.computeIfAbsent(List.of(entry.schema(), entry.name(), entry.type()), first -> new ArrayList<>(1))
                        .add(entry);
            }
        });
        for (List<CatalogEntry> overloads : byName.values()) {
            if (overloads.size() == 1) {
                consumer.accept(overloads.get(0), unitOf(overloads.get(0), ""));
                continue;
            }
            boolean shortIsUnique = overloads.stream()
                            .map(CatalogEntry::shortVariant)
                            .distinct()
                            .count()
                    == overloads.size();
            for (CatalogEntry entry : overloads) {
                String variant = shortIsUnique ? entry.shortVariant() : entry.variant();
                consumer.accept(entry, unitOf(entry, "(" + variant + ")"));
            }
        }
    }

    private Unit unitOf(CatalogEntry entry, String suffix) {
        Name name = Name.of(
                session.type().source().namesDatabases() ? session.spell(database) : "",
                entry.type().isContainer() ? "" : session.spell(entry.schema()),
                session.spell(entry.name()) + suffix);
        return Unit.of("", name, entry.type());
    }

    private void readForObjects(
            CatalogQuery query, List<String> keys, FailableBiConsumer<PartialObject, ResultSet, SQLException> handler) {
        session.read(query, schemas, keys, row -> {
            PartialObject object = objects.get(row.getString(1));
            if (object != null) {
                handler.accept(object, row);
            }
        });
    }

    private void setSize(PartialObject object, ResultSet row) throws SQLException {
        object.unit = object.unit.withVolume(new Volume(number(row, 2), number(row, 3), null));
    }

    private void appendText(PartialObject object, ResultSet row, int firstColumn) throws SQLException {
        for (int column = firstColumn; column <= row.getMetaData().getColumnCount(); column++) {
            append(object, text(row, column));
        }
    }

    private void appendCreate(PartialObject object, ResultSet row) throws SQLException {
        for (int column = 2; column <= row.getMetaData().getColumnCount() && object.text.isEmpty(); column++) {
            String value = text(row, column);
            append(object, Strings.CI.startsWith(value, "create") ? value : "");
        }
    }

    private void append(PartialObject object, String piece) {
        int longest = builder.limits().entry().valueLength();
        if (piece.length() > longest - object.text.length()) {
            throw InvalidInputException.of(
                    InputFault.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The definition of %s has more than %,d characters, which is the limit (value-length).",
                            object.unit.name().qualified(),
                            longest));
        }
        builder.countText(piece.length());
        object.text.append(piece);
    }

    private void appendAddition(PartialObject object, ResultSet row) throws SQLException {
        String statement = text(row, 2);
        builder.countText(statement.length());
        object.additions.append('\n').append(statement).append(';');
    }

    /** Without a scope, its text isn't scanned for needs. */
    private void define(PartialObject object, @Nullable NameScope scope) {
        CatalogEntry entry = object.entry;
        if (object.text.isEmpty() && entry.type().equals(ObjectType.of("procedure"))) {
            session.readText(
                    CatalogQuery.PROCEDURE,
                    entry.type(),
                    entry.schema(),
                    entry.name(),
                    row -> appendText(object, row, 1));
        }
        session.readText(
                CatalogQuery.SHOWN, entry.type(), entry.schema(), entry.name(), row -> appendCreate(object, row));
        String sql = object.text.toString();
        object.text.setLength(0);
        object.text.trimToSize();
        List<String> doubts = scope == null || !entry.hasBody()
                ? List.of()
                : sql.isBlank() ? List.of(NO_TEXT) : scan(object.unit, sql, scope);
        object.unit =
                object.unit.definedBy("", new Definition(0, sql.isEmpty() ? sql : sql + object.additions, doubts));
        builder.add(object.unit);
    }

    private List<String> scan(Unit unit, String sql, NameScope scope) {
        ScanResult scan = ReferenceScanner.scan(sql, session.type().sqlDialect(), scope);
        builder.addScan(unit, scan, session.type().source().defaultSchema());
        return scan.doubts();
    }

    private void addNeed(PartialObject caller, ResultSet row) throws SQLException {
        builder.countNeed();
        String verb = text(row, 2);
        String key = row.getString(3);
        PartialObject needed = objects.get(key);
        if (needed != null) {
            builder.addNeed(caller.unit, needed.unit, verb);
        } else if (key != null) {
            pendingByKey.computeIfAbsent(key, first -> new ArrayList<>(1)).add(new PendingNeed(caller.unit, verb));
        } else {
            String place = Stream.of(text(row, 4), text(row, 5))
                    .filter(part -> !part.isEmpty())
                    .map(session::spell)
                    .collect(Collectors.joining("."));
            Name name = Name.of(place, session.spell(text(row, 6)), session.spell(text(row, 7)));
            builder.addNeed(caller.unit, NameReference.of(name, null), verb);
        }
    }

    /** A column's value; empty for null. */
    private static String text(ResultSet row, int column) throws SQLException {
        return Objects.toString(row.getString(column), "");
    }

    private static @Nullable Long number(ResultSet row, int column) throws SQLException {
        BigDecimal value = row.getBigDecimal(column);
        return value == null ? null : value.longValue();
    }

    /**
     * A row of the query for objects, with its names as the server stores them.
     *
     * @param signature what tells a routine from its overloads; else empty
     * @param table empty unless the name is unique only within a table
     * @param hasBody whether it may have needs that only its text shows
     */
    private record CatalogEntry(
            String key, String schema, String name, ObjectType type, String signature, String table, boolean hasBody) {
        static CatalogEntry of(ResultSet row, ObjectTypeParser types) throws SQLException {
            return new CatalogEntry(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    Objects.requireNonNullElse(types.parse(row.getString(4).strip()), ObjectType.OTHER),
                    text(row, 5),
                    text(row, 6),
                    row.getInt(7) == 1);
        }

        /** What tells it from the others of its name and type. */
        String variant() {
            return signature + table;
        }

        /** The same without the schemas of parameter types, quotes and capitals, as the reader of scripts has it. */
        String shortVariant() {
            String unqualified =
                    CatalogDialect.TYPE_QUALIFIER.matcher(signature).replaceAll("");
            return Name.foldCase(signature.isEmpty() ? table : unqualified.replace("\"", ""));
        }
    }
}
