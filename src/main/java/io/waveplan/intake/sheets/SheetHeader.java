package io.waveplan.intake.sheets;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The row that names a sheet's columns. Headings are compared as keys: their letters and digits, in lower case. */
public final class SheetHeader {
    /** How far down a header is looked for. */
    static final int SEARCHED_LINES = 50;

    static final SheetHeader NONE = new SheetHeader(new RawRow(0, List.of()), Set.of());

    private final RawRow line;
    private final List<String> keys;
    private final Set<String> vocabulary;
    private final long score;

    private SheetHeader(RawRow line, Set<String> vocabulary) {
        this.line = line;
        this.vocabulary = vocabulary;
        this.keys = line.cells().stream().map(SheetHeader::key).toList();
        this.score = isPrompt(line)
                ? 0
                : IntStream.range(0, keys.size())
                        .filter(column -> !isLabel(line, column))
                        .mapToObj(keys::get)
                        .distinct()
                        .filter(vocabulary::contains)
                        .count();
    }

    /** The first of the lines with the most known headings, which passes over titles and a {@code sep=} line. */
    static SheetHeader find(List<RawRow> lines, Set<String> vocabulary) {
        SheetHeader best = NONE;
        for (RawRow line : lines) {
            SheetHeader header = new SheetHeader(line, vocabulary);
            best = header.matchesBetterThan(best) ? header : best;
        }
        return best;
    }

    /** SQL*Plus echoes the query, whose list of columns looks like a header. */
    static boolean isPrompt(RawRow line) {
        return line.cell(0).startsWith("SQL>");
    }

    /** A title such as "Database:,Shop" has labels, each followed by its value. */
    private static boolean isLabel(RawRow line, int column) {
        return line.cell(column).endsWith(":") && !line.cells().stream().allMatch(cell -> cell.endsWith(":"));
    }

    boolean matchesBetterThan(SheetHeader other) {
        return score > other.score;
    }

    public boolean isFound() {
        return score > 0;
    }

    public boolean has(String key) {
        return keys.contains(key);
    }

    public List<String> keys() {
        return keys;
    }

    /** The heading as it is written. */
    public String heading(int column) {
        return line.cell(column);
    }

    public int line() {
        return line.number();
    }

    boolean isRepeatedBy(RawRow other) {
        int first = line.nextFilled(0);
        return keys.size() > 1
                && other.cell(first).equals(line.cell(first))
                && IntStream.range(0, keys.size())
                        .allMatch(column -> other.cell(column).equals(line.cell(column)));
    }

    /** Whether the line heads another table, as when two query results were saved to one file. */
    boolean isAnotherHeader(RawRow other) {
        for (String cell : other.cells()) {
            if (cell.regionMatches(true, cell.length() - "name".length(), "name", 0, "name".length())) {
                long known = new SheetHeader(other, vocabulary).score;
                return known > 1
                        && (other.number() < line()
                                ? known * 2 > other.cells().size()
                                : known == other.cells().size());
            }
        }
        return false;
    }

    public static String key(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
