package io.waveplan.database;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.sql.lexer.SqlDialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One vendor's database: the only owner of what differs between vendors. To add one, extend this class (or
 * {@code TargetType}, if projects can migrate to it) in a sub-package of its own, and name the subclass in
 * {@code META-INF/services/io.waveplan.database.DatabaseType}.
 *
 * <p>Every type is created when {@link DatabaseTypes} is first used, so a constructor does no work. There is one
 * instance of each.
 */
public abstract class DatabaseType {
    private final String id;
    private final String displayName;
    private final List<String> names;

    protected DatabaseType(String id, String displayName, String... aliases) {
        this.id = id;
        this.displayName = displayName;
        this.names = Stream.concat(Stream.of(id), Stream.of(aliases)).toList();
    }

    @JsonCreator
    static DatabaseType withId(String id) {
        return DatabaseTypes.named(id).orElseGet(DatabaseTypes::generic);
    }

    /** Its word in settings, in the API and in storage, so it can't be changed. */
    @JsonValue
    public final String id() {
        return id;
    }

    /** Its id, and then its aliases. */
    public final List<String> names() {
        return names;
    }

    public final String displayName() {
        return displayName;
    }

    /** How its SQL is written, how a script in it is recognised, and which names are built in. */
    public SqlDialect sqlDialect() {
        return SqlDialect.GENERIC;
    }

    /** The database that it grew out of, whose driver may lead to it too. */
    public Optional<DatabaseType> original() {
        return Optional.empty();
    }

    /** How to read its catalog; empty if that can't be done. */
    public Optional<CatalogDialect> catalog() {
        return Optional.empty();
    }

    /** How to read its tables. */
    public SourceDialect source() {
        return DatabaseTypes.generic().source();
    }

    public ErrorCodes errorCodes() {
        return new ErrorCodes(Set.of(), Set.of());
    }

    /** Undoes all that a session has set, outside a transaction. Returns false if the server has no way to. */
    protected boolean resetSession(DatabaseConnection connection) throws SQLException {
        return false;
    }

    /** What the driver gets beside the login. */
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of();
    }

    /** What the driver also gets, unless the URL sets it. */
    protected Map<String, String> driverDefaults() {
        return Map.of();
    }

    /** Whether a connection's dialect, which is by default the word after {@code jdbc:}, means this type. */
    protected boolean acceptsDialect(String connectionDialect) {
        return hasName(connectionDialect);
    }

    /** The words, in small letters and without blanks, that mark it in a driver's product name or other free text. */
    protected List<String> keywords() {
        return List.of();
    }

    /** Where a text has the keywords of two types, the higher priority wins, and then the first to be registered. */
    protected int keywordPriority() {
        return 0;
    }

    final boolean hasName(String name) {
        return names.contains(name);
    }

    @Override
    public final String toString() {
        return id;
    }
}
