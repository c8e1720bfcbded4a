package io.waveplan.sql.names;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Takes SQL names apart, and gives the forms in which their parts are compared. */
public final class Identifiers {
    private Identifiers() {}

    /**
     * Splits a name at the dots outside quotes and signatures. The parts keep their quotes. A server in front stays
     * with the database, and a file's path is one part.
     */
    public static Name parse(String text) {
        if (text.indexOf('.') < 0 || text.toLowerCase(Locale.ROOT).endsWith(".dtsx")) {
            return Name.of(text);
        }
        List<String> parts = new ArrayList<>(3);
        int start = 0;
        for (int at = 0; at < text.length(); at = next(text, at)) {
            char letter = text.charAt(at);
            if (letter == '.') {
                parts.add(text.substring(start, at).strip());
                start = at + 1;
            } else if (letter == '/' || letter == '\\') {
                return Name.of(text);
            } else if (letter == '(' && text.endsWith(")")) {
                break;
            }
        }
        String simple = text.substring(start).strip();
        if (parts.isEmpty() || simple.isEmpty()) {
            return Name.of(text);
        }
        String schema = parts.remove(parts.size() - 1);
        return Name.of(String.join(".", parts), schema, simple);
    }

    /** A name from cells. Beside a schema the last cell is one part, dots and all, unless it repeats that schema. */
    public static Name fromParts(String database, String schema, String text) {
        Name parsed = parse(text);
        if (!schema.isEmpty()
                && (parsed.schema().isEmpty() || !key(parsed.schema()).equals(key(schema)))) {
            return Name.of(database, schema, text);
        }
        return parsed.database().isEmpty() ? Name.of(database, parsed.schema(), parsed.simple()) : parsed;
    }

    /** The name as an object of the type has it: what stands before a schema's own name is its database. */
    public static Name forType(@Nullable ObjectType type, Name name) {
        if (ObjectType.DATABASE.equals(type)) {
            return Name.of(name.simple());
        }
        if (!ObjectType.SCHEMA.equals(type)) {
            return name;
        }
        boolean inDatabase = name.database().isEmpty() && !name.schema().equals(name.simple());
        return Name.of(inDatabase ? name.schema() : name.database(), "", name.simple());
    }

    /** Whether the text has a comma or semicolon outside quotes and signatures, as a list of names would. */
    public static boolean mayBeList(String text) {
        int depth = 0;
        for (int at = 0; at < text.length(); at = next(text, at)) {
            char letter = text.charAt(at);
            if (letter == '(') {
                depth++;
            } else if (letter == ')') {
                depth--;
            } else if (depth <= 0 && (letter == ',' || letter == ';')) {
                return true;
            }
        }
        return false;
    }

    /** A part without the quotes around it. Those within stay: {@code a[1]} isn't {@code a1}. */
    public static String unquote(String part) {
        if (part.length() < 2 || closer(part.charAt(0)) == 0 || next(part, 0) != part.length()) {
            return part;
        }
        String closer = part.substring(part.length() - 1);
        return part.substring(1, part.length() - 1).replace(closer + closer, closer);
    }

    /** A part without regard to quoting, letter case and Unicode normal form. */
    public static String key(String part) {
        // A substitution variable may be written with its namespace or without.
        return Name.foldCase(unquote(part.indexOf(':') < 0 ? part : part.replace("${hivevar:", "${")));
    }

    /** A last part without its signature. */
    public static String withoutSignature(String simple) {
        String text = withOpenSignature(simple);
        return text.substring(0, signatureStart(text)).stripTrailing();
    }

    /** The signature without regard to spaces and letter case; empty if there is none. */
    public static String signature(Name name) {
        String simple = withOpenSignature(name.simple());
        int start = signatureStart(simple);
        return start == simple.length()
                ? ""
                : StringUtils.deleteWhitespace(simple.substring(start)).toLowerCase(Locale.ROOT);
    }

    /** The name with each part, and the stem of the last, in another form. */
    public static Name mapParts(Name name, UnaryOperator<String> form) {
        return Name.of(
                form.apply(name.database()),
                form.apply(name.schema()),
                form.apply(withoutSignature(name.simple())) + signature(name));
    }

    /** {@code [Sales (old)]} has to come apart as {@code Sales (old)} does, or the two would never match. */
    private static String withOpenSignature(String simple) {
        return simple.startsWith(")", simple.length() - 2) ? unquote(simple) : simple;
    }

    private static int signatureStart(String simple) {
        if (simple.endsWith(")")) {
            for (int at = next(simple, 0); at < simple.length(); at = next(simple, at)) {
                if (simple.charAt(at) == '(') {
                    return at;
                }
            }
        }
        return simple.length();
    }

    /** The position after the letter or the quoted stretch that starts here. A quote that is never closed is a letter. */
    private static int next(String text, int at) {
        char closer = closer(text.charAt(at));
        int end = closer == 0 ? -1 : text.indexOf(closer, at + 1);
        while (end >= 0 && end + 1 < text.length() && text.charAt(end + 1) == closer) {
            end = text.indexOf(closer, end + 2);
        }
        return Math.max(at, end) + 1;
    }

    private static char closer(char opener) {
        return switch (opener) {
            case '[' -> ']';
            case '"', '`' -> opener;
            default -> 0;
        };
    }
}
