package io.waveplan.sql.lexer;

import io.waveplan.estate.Name;
import io.waveplan.sql.names.BuiltInKind;
import io.waveplan.sql.names.Identifiers;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** A kind of SQL: how it is written, what gives it away in a script, and which names its database brings along. */
@SuppressWarnings("EnumOrdinal")
public final class SqlDialect {
    /** For text with no mark of any dialect, such as a plain view. It is sure of no trait, and may have any. */
    public static final SqlDialect GENERIC = new SqlDialect(
            "generic SQL",
            Set.of(),
            List.of(),
            Map.of(BuiltInKind.SYSTEM_SCHEMA, "information_schema", BuiltInKind.COMMON_FUNCTION, """
                    abs age array_agg avg ceil coalesce concat count date_part date_trunc decode extract first floor format
                    greatest instr lag last lead least left length log lower lpad ltrim max md5 min mod now nullif nvl position
                    power random rank regexp_replace replace reverse right round row_number rpad rtrim sign split_part sqrt
                    string_agg substr substring sum to_char to_date to_number to_timestamp translate trim trunc unnest upper"""));

    private final String name;
    private final Set<DialectTrait> traits = EnumSet.noneOf(DialectTrait.class);

    /** The lexer asks a dozen times a token, and a set of more than 64 constants is slower than this. */
    private final boolean[] hasTrait = new boolean[DialectTrait.values().length];

    private final List<DialectMark> marks;
    private final Map<BuiltInKind, String> builtInNames;

    /**
     * Describes a dialect.
     *
     * @param marks empty if no script is to be taken for it
     * @param builtInNames for each kind, names in lower case or regular expressions, separated by white space
     */
    public SqlDialect(
            String name, Set<DialectTrait> traits, List<DialectMark> marks, Map<BuiltInKind, String> builtInNames) {
        this.name = name;
        this.traits.addAll(traits);
        traits.forEach(trait -> hasTrait[trait.ordinal()] = true);
        this.marks = List.copyOf(marks);
        this.builtInNames = Map.copyOf(builtInNames);
    }

    /** A dialect that grew out of this one. It has this one's built-in names beside its own, but only its own marks. */
    public SqlDialect relative(
            String ownName,
            Set<DialectTrait> added,
            Set<DialectTrait> lacking,
            List<DialectMark> ownMarks,
            Map<BuiltInKind, String> ownNames) {
        Set<DialectTrait> all = EnumSet.copyOf(traits);
        all.addAll(added);
        all.removeAll(lacking);
        Map<BuiltInKind, String> names = new HashMap<>(builtInNames);
        ownNames.forEach((kind, own) -> names.merge(kind, own, (first, second) -> first + " " + second));
        return new SqlDialect(ownName, all, ownMarks, names);
    }

    public boolean has(DialectTrait trait) {
        return hasTrait[trait.ordinal()];
    }

    /** Like {@link #has}, for syntax that is also worth looking for in text whose dialect is unknown. */
    public boolean mayHave(DialectTrait trait) {
        return isGeneric() || has(trait);
    }

    public boolean isGeneric() {
        return this == GENERIC;
    }

    /** The form that all spellings of one identifier share. Where names fold to upper case, {@code "EMP"} is {@code emp}. */
    public String normalize(String identifier) {
        String bare = Identifiers.unquote(identifier);
        boolean folds = !identifier.startsWith("\"")
                || has(DialectTrait.CASE_INSENSITIVE_NAMES)
                || (mayHave(DialectTrait.FOLDS_TO_LOWER_CASE) && bare.equals(bare.toLowerCase(Locale.ROOT)))
                || (mayHave(DialectTrait.FOLDS_TO_UPPER_CASE) && bare.equals(bare.toUpperCase(Locale.ROOT)));
        return folds ? Name.foldCase(bare) : identifier;
    }

    /** What a string literal of any kind stands for. */
    String stringValue(String literal) {
        int end = literal.length();
        if (ProcBodies.isBody(literal)) {
            return ProcBodies.content(literal);
        }
        if (literal.charAt(0) == '$') {
            int tag = literal.indexOf('$', 1) + 1;
            return literal.substring(tag, end - tag);
        }
        String quote = literal.substring(end - 1);
        int open = literal.indexOf(quote);
        char prefix = open == 0 ? 0 : Character.toLowerCase(literal.charAt(open - 1));
        if (prefix == 'q') {
            return literal.substring(open + 2, end - 2);
        }
        int width =
                has(DialectTrait.TRIPLE_QUOTES) && end - open >= 6 && literal.startsWith(quote.repeat(3), open) ? 3 : 1;
        String text = literal.substring(open + width, end - width).replace(quote + quote, quote);
        return prefix == 'e' || has(DialectTrait.BACKSLASH_ESCAPES)
                ? StringUtils.replaceEach(text, new String[] {"\\\\", "\\" + quote, "\\n", "\\r", "\\t"}, new String[] {
                    "\\", quote, "\n", "\r", "\t"
                })
                : text;
    }

    public String builtInNames(BuiltInKind kind) {
        return builtInNames.getOrDefault(kind, "");
    }

    List<DialectMark> marks() {
        return marks;
    }

    @Override
    public String toString() {
        return name;
    }
}
