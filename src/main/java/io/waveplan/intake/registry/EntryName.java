package io.waveplan.intake.registry;

import io.waveplan.estate.Name;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The {@code source} or {@code target} of an entry. An absent field is empty. */
record EntryName(String objectType, Name name) {
    static final EntryName ABSENT = new EntryName("", Name.of(""));

    /** The two ways in which SCAI writes a deployment variable: {@code ${X}} and {@code <% X %>}. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^{}]++)}|<%\\s*+([^%\\s]++)\\s*+%>");

    /**
     * Reads the object at the cursor.
     *
     * @param share returns one instance for equal strings, as a schema's name recurs in every entry
     */
    static EntryName read(JsonCursor json, UnaryOperator<String> share) {
        if (!json.isObject()) {
            return ABSENT;
        }
        String objectType = "";
        String database = "";
        String schema = "";
        String packageName = "";
        String simple = "";
        String canonical = "";
        for (String field = json.nextField(); field != null; field = json.nextField()) {
            switch (field) {
                case "objectType" -> objectType = json.text();
                case "database" -> database = share.apply(part(json.text()));
                case "schema" -> schema = share.apply(part(json.text()));
                case "package" -> packageName = part(json.text());
                case "name" -> simple = part(json.text());
                case "canonicalName" -> canonical = part(json.text());
                default -> json.skip();
            }
        }
        if (objectType.equalsIgnoreCase("schema")) {
            // SCAI puts the database of a schema unit in its "schema" field.
            database = database.isEmpty() ? schema : database;
            schema = "";
        }
        return new EntryName(objectType, new Name(database, schema, packageName, simple, canonical));
    }

    boolean isNamed() {
        return !name.simple().isEmpty() || !name.canonical().isEmpty();
    }

    private static String part(String text) {
        if (text.equals("N/A")) {
            return "";
        }
        boolean plain = text.indexOf('$') < 0 && text.indexOf('<') < 0;
        return plain ? text : VARIABLE.matcher(text).replaceAll("$1$2");
    }
}
