package io.waveplan.database.target;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.source.SourceTable.ForeignKey;
import io.waveplan.database.source.SourceTable.SourceColumn;
import io.waveplan.estate.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes one table's DDL for a dialect, and lists all that it leaves behind. */
final class TableDdlWriter {
    /** Within SQL Server's parentheses, and before PostgreSQL's cast. A backslash means different things to targets. */
    private static final Pattern LITERAL = Pattern.compile(
            "(?i)\\(*+(?:(-?\\d++(?:\\.\\d++)?|true|false)|N?('[^'\\\\\\p{Cntrl}]++'))(?:::[\\w .\"]++)?\\)*+");

    private static final int MAX_STEM_LENGTH = 50;

    private final TargetDialect dialect;
    private final SourceTable table;
    private final List<Loss> losses = new ArrayList<>();
    private final List<String> limits = new ArrayList<>();

    TableDdlWriter(TargetDialect dialect, SourceTable table) {
        this.dialect = dialect;
        this.table = table;
    }

    TableDdl write() {
        Map<String, SourceColumn> byName = new HashMap<>();
        List<String> lines = new ArrayList<>();
        for (SourceColumn column : table.columns()) {
            SourceColumn other = byName.put(dialect.columnKey(column.name()), column);
            if (other != null) {
                throw new IncompatibilityException(
                        "The columns %s and %s of %s would have one name on %s. Rename one, or write the table's DDL by hand."
                                .formatted(
                                        other.name(),
                                        column.name(),
                                        table.name().qualified(),
                                        dialect.displayName()));
            }
            lines.add(definitionOf(column));
        }
        lines.addAll(keys());
        String sql = "CREATE TABLE %s (\n  %s\n)%s"
                .formatted(
                        dialect.quote(dialect.nameOf(table.name())),
                        String.join(",\n  ", lines),
                        dialect.tableSuffix(table));
        return new TableDdl(sql, List.copyOf(losses), List.copyOf(limits));
    }

    Optional<String> add(ForeignKey key) {
        if (!isAllowed(key)) {
            return Optional.empty();
        }
        List<String> actions = dialect.has(TargetFeature.ENFORCED_KEYS) ? key.actions() : List.of();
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
        String stem = StringUtils.left(Name.unquote(table.name().simple()).replaceAll("\\W", "_"), MAX_STEM_LENGTH);
        String numbered = stem + "_fk" + (table.foreignKeys().indexOf(key) + 1);
        try {
            return dialect.column(key.name().isEmpty() ? numbered : key.name());
        } catch (IncompatibilityException e) {
            return dialect.column(numbered);
        }
    }

    /** Only a target that enforces keys takes one whose columns have other types than its parent's. */
    private boolean isAllowed(ForeignKey key) {
        List<ColumnType> types = key.columns().stream().map(table::typeOf).toList();
        return dialect.allowsReference(dialect.nameOf(table.name()), dialect.nameOf(key.parent()))
                && (key.toPrimaryKey() || dialect.has(TargetFeature.UNIQUE_KEYS))
                && dialect.allowsKey(table, key.columns())
                && (dialect.has(TargetFeature.ENFORCED_KEYS) || onTarget(types).equals(onTarget(key.parentTypes())));
    }

    private List<String> onTarget(List<ColumnType> types) {
        return types.stream()
                .map(type -> String.valueOf(dialect.typeFor(type, ColumnReport.unread())))
                .toList();
    }

    private String listOf(List<String> columns) {
        return columns.stream().map(dialect::column).collect(Collectors.joining(", ", "(", ")"));
    }

    private List<String> keys() {
        List<String> keys = new ArrayList<>();
        List<String> primary = table.primaryKey();
        if (!primary.isEmpty() && keepOrLose("primary", primary, dialect.allowsKey(table, primary))) {
            keys.add("PRIMARY KEY " + listOf(primary) + dialect.keySuffix());
        }
        for (List<String> key : table.uniqueKeys()) {
            if (keepOrLose("unique", key, dialect.has(TargetFeature.UNIQUE_KEYS))) {
                keys.add("UNIQUE " + listOf(key));
            }
        }
        boolean hasKeys = !keys.isEmpty();
        for (ForeignKey key : table.foreignKeys()) {
            hasKeys |= keepOrLose("foreign", key.columns(), isAllowed(key));
        }
        if (hasKeys && !dialect.has(TargetFeature.ENFORCED_KEYS)) {
            losses.add(dialect.unenforcedKeys());
        }
        return keys;
    }

    private boolean keepOrLose(String kind, List<String> columns, boolean possible) {
        if (!possible) {
            losses.add(new Loss(
                    LossKind.KEY,
                    "The %s key on %s is left out, as %s can't have it."
                            .formatted(kind, String.join(", ", columns), dialect.displayName())));
        }
        return possible;
    }

    private String definitionOf(SourceColumn column) {
        ColumnReport report = new ColumnReport("%s (%s)".formatted(column.name(), column.sourceType()), losses, limits);
        String type = dialect.typeFor(column.type(), report);
        if (type == null) {
            throw new IncompatibilityException(
                    "%s has no type that holds every value of the column %s (%s) of %s. Write the table's DDL by hand."
                            .formatted(
                                    dialect.displayName(),
                                    column.name(),
                                    typeInWords(column),
                                    table.name().qualified()));
        }
        if (column.type().family() == TypeFamily.AS_TEXT
                || (column.type().family() == TypeFamily.UUID && !type.equals("UUID"))) {
            report.lose(LossKind.TYPE_AS_TEXT, "kept as text");
        }
        if (column.type().family() == TypeFamily.CHAR && !type.startsWith("CHAR")) {
            report.lose(LossKind.PADDING, "values lose the blanks that pad them");
        }
        boolean required = !column.nullable() && dialect.has(TargetFeature.COLUMN_RULES);
        if (!column.nullable() && !required) {
            report.lose(LossKind.NOT_NULL, "NOT NULL is left out");
        }
        return dialect.column(column.name()) + " " + type + defaultClause(column, report)
                + (required ? " NOT NULL" : "");
    }

    /** How the column gets a value when none is given. */
    private String defaultClause(SourceColumn column, ColumnReport report) {
        TypeFamily family = column.type().family();
        String given = column.defaultSql();
        if (column.computed()) {
            report.lose(LossKind.GENERATED_EXPRESSION, "holds the copied values, and is no longer computed");
        } else if (column.identity() && family.isInteger() && dialect.has(TargetFeature.IDENTITY)) {
            return " GENERATED BY DEFAULT AS IDENTITY";
        } else if (column.identity()) {
            report.lose(LossKind.IDENTITY, "no longer numbers new rows by itself");
        } else if (given != null && !given.matches("(?i)\\(*null(::.*)?\\)*")) {
            String literal = dialect.has(TargetFeature.COLUMN_RULES) ? literalOf(given, family) : null;
            if (literal != null) {
                return " DEFAULT " + literal;
            }
            report.lose(LossKind.DEFAULT, "the default %s is left out".formatted(given));
        }
        return "";
    }

    /** A constant that all dialects write alike; null for anything else. */
    private static @Nullable String literalOf(String given, TypeFamily family) {
        Matcher literal = LITERAL.matcher(given);
        if (!literal.matches()) {
            return null;
        }
        String bare = literal.group(1);
        if (bare == null) {
            return family == TypeFamily.TEXT || family == TypeFamily.CHAR ? literal.group(2) : null;
        }
        if (family == TypeFamily.BOOLEAN) {
            return bare.matches("(?i)0|false") ? "FALSE" : "TRUE";
        }
        return family.isNumber() && bare.matches(family.isInteger() ? "-?\\d+" : "[-\\d.]+") ? bare : null;
    }

    private static String typeInWords(SourceColumn column) {
        ColumnType type = column.type();
        if (type.family() != TypeFamily.DECIMAL) {
            return column.sourceType();
        }
        return column.sourceType()
                + (type.size() == 0
                        ? " with no precision"
                        : " with %d digits, %d after the point".formatted(type.size(), type.scale()));
    }
}
