package io.waveplan.execution.dialect;

import io.waveplan.estate.Name;
import io.waveplan.execution.dialect.ColumnType.Kind;
import io.waveplan.execution.dialect.SourceTable.Column;
import io.waveplan.execution.dialect.SourceTable.ForeignKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes one table's DDL for a dialect, and notes all that it leaves behind. */
final class TableWriter {
    /** Within SQL Server's parentheses, and before PostgreSQL's cast. A backslash means different things to targets. */
    private static final Pattern LITERAL = Pattern.compile(
            "(?i)\\(*+(?:(-?\\d++(?:\\.\\d++)?|true|false)|N?('[^'\\\\\\p{Cntrl}]++'))(?:::[\\w .\"]++)?\\)*+");

    private static final int LONGEST_STEM = 50;

    private final TargetDialect dialect;
    private final SourceTable table;
    private final List<String> notes = new ArrayList<>();

    TableWriter(TargetDialect dialect, SourceTable table) {
        this.dialect = dialect;
        this.table = table;
    }

    TableDdl write() {
        Map<String, Column> byName = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (Column column : table.columns()) {
            Column namesake = byName.put(dialect.columnKey(column.name()), column);
            if (namesake != null) {
                throw new UnfitException(
                        "The columns %s and %s of %s would have one name on %s. Rename one, or write the table's DDL by hand."
                                .formatted(
                                        namesake.name(),
                                        column.name(),
                                        table.name().qualified(),
                                        dialect.title()));
            }
            lines.add(definitionOf(column));
        }
        lines.addAll(keys());
        String sql = "CREATE TABLE %s (\n  %s\n)%s"
                .formatted(
                        dialect.quote(dialect.nameOf(table.name())),
                        String.join(",\n  ", lines),
                        dialect.tableSuffix(table));
        return new TableDdl(sql, List.copyOf(notes));
    }

    Optional<String> add(ForeignKey key) {
        if (!takes(key)) {
            return Optional.empty();
        }
        List<String> actions = dialect.has(Feature.ENFORCED_KEYS) ? key.actions() : List.of();
        return Optional.of("ALTER TABLE %s ADD CONSTRAINT %s FOREIGN KEY %s REFERENCES %s %s%s%s"
                .formatted(
                        dialect.quote(dialect.nameOf(table.name())),
                        nameOf(key),
                        listOf(key.columns()),
                        dialect.quote(dialect.nameOf(key.parent())),
                        listOf(key.parentColumns()),
                        actions.stream().map(action -> " " + action).collect(Collectors.joining()),
                        dialect.keySuffix()));
    }

    /** Nothing refers to a key by its name, so one that is too long, or has dots, is no reason to refuse the table. */
    private String nameOf(ForeignKey key) {
        String stem = StringUtils.left(Name.unquote(table.name().simple()).replaceAll("\\W", "_"), LONGEST_STEM);
        String numbered = stem + "_fk" + (table.foreignKeys().indexOf(key) + 1);
        try {
            return dialect.column(key.name().isEmpty() ? numbered : key.name());
        } catch (UnfitException e) {
            return dialect.column(numbered);
        }
    }

    /** Only PostgreSQL takes a key whose columns have other types than its parent's. */
    private boolean takes(ForeignKey key) {
        List<ColumnType> types = key.columns().stream().map(table::typeOf).toList();
        return dialect.reaches(dialect.nameOf(table.name()), dialect.nameOf(key.parent()))
                && (key.toPrimaryKey() || dialect.has(Feature.UNIQUE_KEYS))
                && dialect.takesKey(table, key.columns())
                && (dialect.has(Feature.ENFORCED_KEYS) || onTarget(types).equals(onTarget(key.parentTypes())));
    }

    private List<String> onTarget(List<ColumnType> types) {
        return types.stream()
                .map(type -> String.valueOf(dialect.typeFor(type, note -> {})))
                .toList();
    }

    private String listOf(List<String> columns) {
        return columns.stream().map(dialect::column).collect(Collectors.joining(", ", "(", ")"));
    }

    private List<String> keys() {
        List<String> keys = new ArrayList<>();
        List<String> primary = table.primaryKey();
        if (!primary.isEmpty() && isKept("primary", primary, dialect.takesKey(table, primary))) {
            keys.add("PRIMARY KEY " + listOf(primary) + dialect.keySuffix());
        }
        for (List<String> key : table.uniqueKeys()) {
            if (isKept("unique", key, dialect.has(Feature.UNIQUE_KEYS))) {
                keys.add("UNIQUE " + listOf(key));
            }
        }
        boolean hasKeys = !keys.isEmpty();
        for (ForeignKey key : table.foreignKeys()) {
            hasKeys |= isKept("foreign", key.columns(), takes(key));
        }
        if (hasKeys && !dialect.has(Feature.ENFORCED_KEYS)) {
            notes.add(dialect.title() + " does not enforce keys, nor act on a parent's change.");
        }
        return keys;
    }

    private boolean isKept(String kind, List<String> columns, boolean possible) {
        if (!possible) {
            notes.add("The %s key on %s is left out, as %s can't have it."
                    .formatted(kind, String.join(", ", columns), dialect.title()));
        }
        return possible;
    }

    private String definitionOf(Column column) {
        Consumer<String> note = text -> notes.add("%s (%s): %s.".formatted(column.name(), column.sourceType(), text));
        String type = dialect.typeFor(column.type(), note);
        if (type == null) {
            throw new UnfitException(
                    "%s has no type that holds every value of the column %s (%s) of %s. Write the table's DDL by hand."
                            .formatted(
                                    dialect.title(),
                                    column.name(),
                                    typeInWords(column),
                                    table.name().qualified()));
        }
        if (column.type().kind() == Kind.AS_TEXT) {
            note.accept("kept as text");
        }
        if (column.type().kind() == Kind.CHAR && !type.startsWith("CHAR")) {
            note.accept("values lose the blanks that pad them");
        }
        boolean required = !column.nullable() && dialect.has(Feature.COLUMN_RULES);
        if (!column.nullable() && !required) {
            note.accept("NOT NULL is left out");
        }
        return dialect.column(column.name()) + " " + type + valueOf(column, note) + (required ? " NOT NULL" : "");
    }

    /** How the column gets a value when none is given. */
    private String valueOf(Column column, Consumer<String> note) {
        Kind kind = column.type().kind();
        String given = column.defaultSql();
        if (column.computed()) {
            note.accept("holds the copied values, and is no longer computed");
        } else if (column.identity() && kind.isWhole() && dialect.has(Feature.IDENTITY)) {
            return " GENERATED BY DEFAULT AS IDENTITY";
        } else if (column.identity()) {
            note.accept("no longer numbers new rows by itself");
        } else if (given != null && !given.matches("(?i)\\(*null(::.*)?\\)*")) {
            String literal = dialect.has(Feature.COLUMN_RULES) ? literalOf(given, kind) : null;
            if (literal != null) {
                return " DEFAULT " + literal;
            }
            note.accept("the default %s is left out".formatted(given));
        }
        return "";
    }

    /** A constant that all dialects write alike; null for anything else. */
    private static @Nullable String literalOf(String given, Kind kind) {
        Matcher literal = LITERAL.matcher(given);
        if (!literal.matches()) {
            return null;
        }
        String bare = literal.group(1);
        if (bare == null) {
            return kind == Kind.TEXT || kind == Kind.CHAR ? literal.group(2) : null;
        }
        if (kind == Kind.BOOLEAN) {
            return bare.matches("(?i)0|false") ? "FALSE" : "TRUE";
        }
        return kind.isNumber() && bare.matches(kind.isWhole() ? "-?\\d+" : "[-\\d.]+") ? bare : null;
    }

    private static String typeInWords(Column column) {
        ColumnType type = column.type();
        if (type.kind() != Kind.DECIMAL) {
            return column.sourceType();
        }
        return column.sourceType()
                + (type.size() == 0
                        ? " with no precision"
                        : " with %d digits, %d after the point".formatted(type.size(), type.scale()));
    }
}
