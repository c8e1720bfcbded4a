package io.waveplan.sql.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The foreign keys within a CREATE TABLE, taken out of it.
 *
 * @param rest the statement without them
 * @param constraints each as it follows ALTER TABLE … ADD
 */
public record InlineForeignKeys(String rest, List<String> constraints) {
    private static final String NAMED = "(CONSTRAINT\\s+\\S+\\s+)?";
    private static final Pattern OF_TABLE = Pattern.compile("(?is)\\s*(" + NAMED + "FOREIGN\\s+KEY\\b.*?\\S)\\s*");
    private static final Pattern OF_COLUMN =
            Pattern.compile("(?is)\\s*(\\S+)\\s.*?(\\s" + NAMED + "(?:FOREIGN\\s+KEY\\s+)?"
                    + "(REFERENCES\\s+[^\\s(]+(?:\\s*\\([^)]*\\))?(?:\\s+(?:MATCH\\s+\\w+"
                    + "|ON\\s+(?:DELETE|UPDATE)\\s+(?:NO\\s+ACTION|SET\\s+\\w+(?:\\s*\\([^)]*\\))?|\\w+)"
                    + "|(?:NOT\\s+)?(?:DEFERRABLE|ENFORCED)|INITIALLY\\s+\\w+))*)).*");

    /** Takes a statement, and the same with its quotes and comments blanked. */
    public static InlineForeignKeys of(String sql, String outline) {
        int open = outline.indexOf('(');
        if (open < 0) {
            return new InlineForeignKeys(sql, List.of());
        }
        List<String> kept = new ArrayList<>();
        List<String> constraints = new ArrayList<>();
        int start = open + 1;
        for (int end : commasIn(outline, start)) {
            Matcher table = OF_TABLE.matcher(outline).region(start, end);
            if (table.matches()) {
                constraints.add(group(sql, table, 1));
            } else {
                InlineForeignKeys column = ofColumn(sql, outline, start, end);
                constraints.addAll(column.constraints);
                kept.add(column.rest);
            }
            start = end + 1;
        }
        return new InlineForeignKeys(
                sql.substring(0, open + 1) + String.join(",", kept) + sql.substring(start - 1), constraints);
    }

    /** The same for one column's definition, which lies between two places of a statement. */
    public static InlineForeignKeys ofColumn(String sql, String outline, int start, int end) {
        Matcher column = OF_COLUMN.matcher(outline).region(start, end);
        if (!column.matches()) {
            return new InlineForeignKeys(sql.substring(start, end), List.of());
        }
        // The space stays, as it may be the line break that ends a comment.
        return new InlineForeignKeys(
                sql.substring(start, column.start(2) + 1) + sql.substring(column.end(2), end),
                List.of("%sFOREIGN KEY (%s) %s"
                        .formatted(group(sql, column, 3), group(sql, column, 1), group(sql, column, 4))));
    }

    /** Where the items of a list end: at its commas, and then at its closing parenthesis or the end of the text. */
    public static List<Integer> commasIn(String outline, int start) {
        List<Integer> ends = new ArrayList<>();
        int at = start;
        for (int depth = 0; at < outline.length() && (depth > 0 || outline.charAt(at) != ')'); at++) {
            switch (outline.charAt(at)) {
                case '(' -> depth++;
                case ')' -> depth--;
                case ',' -> {
                    if (depth == 0) {
                        ends.add(at);
                    }
                }
                default -> {}
            }
        }
        ends.add(at);
        return ends;
    }

    private static String group(String sql, Matcher found, int group) {
        return found.start(group) < 0 ? "" : sql.substring(found.start(group), found.end(group));
    }
}
