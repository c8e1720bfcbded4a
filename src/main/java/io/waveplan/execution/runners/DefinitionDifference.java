package io.waveplan.execution.runners;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.ObjectDefinitions;
import io.waveplan.database.target.ObjectDefinitions.StoredObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * How an object on the target differs from what is expected of it.
 *
 * @param missing the statements that it should have
 * @param extra those that it has instead, or besides
 */
record DefinitionDifference(List<String> missing, List<String> extra) {
    private static final int LINES_SHOWN = 8;
    private static final int LINE_LENGTH = 300;

    static DefinitionDifference of(List<String> expected, List<String> present) {
        return new DefinitionDifference(without(expected, present), without(present, expected));
    }

    static List<String> without(List<String> all, Collection<String> some) {
        Set<String> left = new HashSet<>(some);
        return all.stream().filter(each -> !left.contains(each)).toList();
    }

    boolean isEmpty() {
        return missing.isEmpty() && extra.isEmpty();
    }

    /** Without the pairs of statements that differ only in how they are written. */
    DefinitionDifference inMeaning(ObjectDefinitions definitions, DatabaseConnection target, StoredObject object)
            throws SQLException {
        List<String> unmatched = new ArrayList<>();
        List<String> others = new ArrayList<>(extra);
        for (String statement : missing) {
            boolean matched = false;
            for (Iterator<String> other = others.iterator(); !matched && other.hasNext(); ) {
                matched = definitions.meanTheSame(target, object, statement, other.next());
                if (matched) {
                    other.remove();
                }
            }
            if (!matched) {
                unmatched.add(statement);
            }
        }
        return new DefinitionDifference(unmatched, others);
    }

    /** Of a long statement, only the lines that differ. */
    String describe() {
        DefinitionDifference lines = of(linesOf(missing), linesOf(extra));
        return lines.isEmpty()
                ? "The target has the same lines in another order, or with other white space."
                : Stream.concat(listed("The target lacks: ", lines.missing), listed("The target has: ", lines.extra))
                        .collect(Collectors.joining("\n"));
    }

    private static List<String> linesOf(List<String> statements) {
        return statements.stream()
                .flatMap(String::lines)
                .map(line -> StringUtils.stripEnd(line.strip(), ","))
                .toList();
    }

    private static Stream<String> listed(String prefix, List<String> lines) {
        return Stream.concat(
                lines.stream().limit(LINES_SHOWN).map(line -> prefix + StringUtils.abbreviate(line, LINE_LENGTH)),
                Stream.ofNullable(
                        lines.size() > LINES_SHOWN ? prefix + (lines.size() - LINES_SHOWN) + " more line(s)" : null));
    }
}
