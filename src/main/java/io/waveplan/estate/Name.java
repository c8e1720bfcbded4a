package io.waveplan.estate;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A unit's name, in the spelling that the input gave. An absent part is empty.
 *
 * @param simple the last part; for ETL and scripts, the source path
 * @param canonical the input's own full name, which tells overloads apart
 */
public record Name(String database, String schema, String packageName, String simple, String canonical)
        implements Comparable<Name> {

    public static Name of(String database, String schema, String simple) {
        return new Name(database, schema, "", simple, "");
    }

    public static Name of(String simple) {
        return of("", "", simple);
    }

    /** The parts that are present, outermost first. */
    public List<String> parts() {
        return Stream.of(database, schema, packageName, simple)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /** The name for people: its parts, and a routine's signature where the canonical name has one. */
    public String qualified() {
        return dotted(database, dotted(schema, dotted(packageName, simple))) + signature();
    }

    public String canonicalOrQualified() {
        return canonical.isEmpty() ? qualified() : canonical;
    }

    /** Whether it names a temporary table, which exists only while a routine runs. */
    public boolean isTemporary() {
        return simple.indexOf('#') >= 0 && unquote(simple).startsWith("#");
    }

    /** The form in which names are compared: no quoting characters, lower case, Unicode NFC. */
    public static String fold(String text) {
        return foldCase(unquote(text));
    }

    /** Lower case in Unicode NFC. Greek has two small sigmas, and which one a capital becomes depends on its neighbours. */
    public static String foldCase(String text) {
        if (StringUtils.isAsciiPrintable(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace('ς', 'σ');
    }

    public static String unquote(String text) {
        return text.replace("[", "").replace("]", "").replace("\"", "").replace("`", "");
    }

    @Override
    public int compareTo(Name other) {
        int order = database.compareTo(other.database);
        order = order != 0 ? order : schema.compareTo(other.schema);
        order = order != 0 ? order : packageName.compareTo(other.packageName);
        order = order != 0 ? order : simple.compareTo(other.simple);
        return order != 0 ? order : canonical.compareTo(other.canonical);
    }

    private String signature() {
        int open = canonical.endsWith(")") && !simple.endsWith(")") ? canonical.indexOf(simple + "(") : -1;
        return open < 0 ? "" : canonical.substring(open + simple.length());
    }

    private static String dotted(String outer, String inner) {
        return outer.isEmpty() ? inner : outer + "." + inner;
    }
}
