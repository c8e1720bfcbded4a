package io.waveplan.execution.runners.jdbc;

import io.waveplan.sql.ddl.InlineForeignKeys;
import io.waveplan.sql.names.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An ALTER, parted into what can be done at once and what waits for rows.
 *
 * @param overtakes whether it may rename, drop or validate what is deferred already, which then has to go before it
 */
record AlterSplit(Optional<String> now, List<String> later, boolean overtakes) {

    private static final Pattern ACTION =
            Pattern.compile("(?is)\\s*(?:ADD|DROP|ALTER|VALIDATE|SET|ENABLE|DISABLE|CLUSTER|REPLICA)\\s.*");
    private static final Pattern NEEDS_ROWS = Pattern.compile(
            "(?is)\\s*(?:WITH\\s+(?:NO)?CHECK\\s+)?ADD\\s+(?:CONSTRAINT\\s+\\S+\\s+)?(?:FOREIGN\\s+KEY\\b.*|.*\\sNOT\\s+VALID\\s*)");
    private static final Pattern NEW_COLUMN =
            Pattern.compile("(?is)\\s*ADD\\s+(?:COLUMN\\s+)?(?:IF\\s+NOT\\s+EXISTS\\s+)?(.*)");
    private static final Pattern OF_CONSTRAINT = Pattern.compile(
            "(?is)\\s*(?:DROP|VALIDATE|ALTER|(?:NO)?CHECK)\\s+CONSTRAINT\\s+(?:IF\\s+EXISTS\\s+)?(\\S+).*");
    private static final Pattern NAMING = Pattern.compile("(?i)\\bADD\\s+CONSTRAINT\\s+(\"(?:[^\"]|\"\")*+\"|\\S+)");
    private static final Pattern UNSETTLES =
            Pattern.compile("(?is)\\s*(?:RENAME|DROP|VALIDATE|ALTER\\s+CONSTRAINT|SET\\s+SCHEMA)\\s.*");

    /**
     * Takes a statement, and the same with its quotes and comments blanked.
     *
     * @param first where its first action starts
     * @param deferred the earlier statements that wait
     * @param liftKeys whether to take the foreign key out of a new column too
     */
    static AlterSplit of(String sql, String outline, int first, List<String> deferred, boolean liftKeys) {
        String head = sql.substring(0, first);
        List<String> now = new ArrayList<>();
        List<String> later = new ArrayList<>();
        boolean overtakes = false;
        int start = first;
        for (int end : endsOfActions(outline, first)) {
            Matcher constraint = OF_CONSTRAINT.matcher(outline).region(start, end);
            Matcher column = NEW_COLUMN.matcher(outline).region(start, end);
            if (NEEDS_ROWS.matcher(outline).region(start, end).matches()
                    || (constraint.matches()
                            && adds(deferred, sql.substring(constraint.start(1), constraint.end(1))))) {
                later.add(head + sql.substring(start, end).strip());
            } else if (liftKeys && column.matches()) {
                InlineForeignKeys keys = InlineForeignKeys.ofColumn(sql, outline, column.start(1), end);
                keys.constraints().forEach(key -> later.add(head + "ADD " + key));
                now.add(sql.substring(start, column.start(1)) + keys.rest());
            } else {
                overtakes |= !deferred.isEmpty()
                        && UNSETTLES.matcher(outline).region(start, end).matches();
                now.add(sql.substring(start, end));
            }
            start = end + 1;
        }
        return new AlterSplit(
                now.isEmpty() ? Optional.empty() : Optional.of(head + String.join(",", now)), later, overtakes);
    }

    /** Some dialects list several columns after one ADD, so not every comma ends an action. */
    private static List<Integer> endsOfActions(String outline, int first) {
        List<Integer> ends = new ArrayList<>(InlineForeignKeys.commasIn(outline, first));
        ends.remove(ends.size() - 1);
        ends.removeIf(comma ->
                !ACTION.matcher(outline).region(comma + 1, outline.length()).matches());
        ends.add(outline.length());
        return ends;
    }

    private static boolean adds(List<String> statements, String constraint) {
        return statements.stream()
                .flatMap(statement -> NAMING.matcher(statement).results())
                .anyMatch(named -> Identifiers.key(named.group(1)).equals(Identifiers.key(constraint)));
    }
}
