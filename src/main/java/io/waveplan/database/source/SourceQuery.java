package io.waveplan.database.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.estate.Name;
import java.net.URL;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * A question about one object that JDBC's metadata can't answer. A vendor that can has a file of that name beside its
 * type. There {@code :schema} and {@code :object} are parameters, {@code :name} is the object's quoted name, and
 * {@code :database.} its database's, if it has one.
 */
public enum SourceQuery {
    /**
     * What a table has beyond columns and keys: the word of a kind of loss, and what is lost. A row of the kind
     * {@code table} proves that the login sees all of that.
     */
    TABLE_DETAILS("table-details.sql"),
    /** A table's identity column, its counter, and 1 if that number has been given out. */
    IDENTITY_STATE("identity-state.sql"),
    /** A sequence's counter, and 1 if that number has been given out. */
    SEQUENCE_STATE("sequence-state.sql");

    private static final Pattern PLACEHOLDER = Pattern.compile("(?m)^--.*|(?<!:):(schema|object|name|database\\.)");

    private final String file;

    SourceQuery(String file) {
        this.file = file;
    }

    public boolean isKnownTo(DatabaseType vendor) {
        return textOf(vendor).isPresent();
    }

    /** The rows; none if the vendor has no such query. */
    public List<List<String>> run(DatabaseConnection source, Name name) throws SQLException {
        Optional<URL> text = Stream.of(source.type(), DatabaseTypes.forServer(source.jdbc()))
                .flatMap(vendor -> textOf(vendor).stream())
                .findFirst();
        if (text.isEmpty()) {
            return List.of();
        }
        TableMetadataReader reader = new TableMetadataReader(source.jdbc(), name);
        Name stored = reader.storedName();
        List<String> parameters = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        Matcher found = PLACEHOLDER.matcher(Uncheck.get(() -> IOUtils.toString(text.get(), UTF_8)));
        while (found.find()) {
            String replacement = switch (found.group()) {
                case ":name" -> reader.sqlName();
                case ":database." ->
                    stored.database().isEmpty() ? "" : SourceTable.quoted(source.jdbc(), stored.database()) + ".";
                case ":schema", ":object" -> {
                    parameters.add(found.group().equals(":schema") ? stored.schema() : stored.simple());
                    yield "?";
                }
                default -> "";
            };
            found.appendReplacement(sql, Matcher.quoteReplacement(replacement));
        }
        return source.queryRows(found.appendTail(sql).toString().strip(), parameters.toArray(String[]::new));
    }

    private Optional<URL> textOf(DatabaseType vendor) {
        return Optional.ofNullable(vendor.getClass().getResource(file));
    }
}
