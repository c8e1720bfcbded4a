package io.waveplan.estate;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The type of a unit. The set is open: a word that isn't listed here is kept, and planned like a procedure.
 *
 * @param category the type in capitals, such as {@code MATERIALIZED_VIEW}
 */
public record ObjectType(String category, Phase phase, boolean known) {
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[\\s_-]+");
    private static final Map<String, ObjectType> KNOWN = new HashMap<>();

    static {
        declare(Phase.TABLE, "database", "schema", "udfHelper", "table", "externalTable", "temporalTable");
        declare(Phase.TABLE, "tableType", "type", "sequence", "synonym", "dbLink", "index", "constraint");
        declare(Phase.TABLE, "stage", "fileFormat", "role", "statistics", "tag");
        declare(Phase.TABLE, "maskingPolicy", "rowAccessPolicy", "aggregationPolicy", "projectionPolicy");
        declare(Phase.VIEW, "view", "materializedView", "dynamicView", "joinIndex");
        declare(Phase.VIEW, "dynamicTable", "semanticView", "model");
        declare(Phase.TABLE, "volume");
        declare(Phase.FUNCTION, "variable", "function");
        declare(Phase.PROCEDURE, "procedure", "macro", "package", "packageBody", "typeBody", "trigger", "query");
        declare(Phase.PROCEDURE, "policy", "rule", "event");
        declare(Phase.ETL, "etl", "script", "custom", "job", "task", "workflow", "mapping", "pipe", "stream", "alert");
    }

    public static final ObjectType DATABASE = of("database");
    public static final ObjectType SCHEMA = of("schema");
    public static final ObjectType TABLE = of("table");
    public static final ObjectType SYNONYM = of("synonym");
    public static final ObjectType ETL = of("etl");
    public static final ObjectType UDF_HELPER = of("udfHelper");
    public static final ObjectType QUERY = of("query");
    public static final ObjectType PACKAGE = of("package");
    public static final ObjectType OTHER = of("other");

    private static final Map<ObjectType, ObjectType> SPECIFICATIONS =
            Map.of(of("packageBody"), PACKAGE, of("typeBody"), of("type"));
    private static final ObjectType MATERIALIZED_VIEW = of("materializedView");
    private static final Set<ObjectType> TABLES = Set.of(TABLE, of("externalTable"), of("temporalTable"));

    /** Reads a type word in any letter case, with or without breaks: {@code packageBody}, {@code PACKAGE BODY}. */
    public static ObjectType of(String word) {
        ObjectType asSpelled = KNOWN.get(word);
        if (asSpelled != null) {
            return asSpelled;
        }
        String category = category(word.strip());
        return KNOWN.getOrDefault(category.replace("_", ""), new ObjectType(category, Phase.PROCEDURE, false));
    }

    public boolean isContainer() {
        return equals(SCHEMA) || equals(DATABASE);
    }

    /** Whether it implements a specification of the same name. */
    public boolean isBody() {
        return SPECIFICATIONS.containsKey(this);
    }

    public boolean isBodyOf(ObjectType specification) {
        return specification.equals(SPECIFICATIONS.get(this));
    }

    /** Whether a reference that states the given type can mean this one. Oracle calls a materialized view a table. */
    public boolean matches(ObjectType stated) {
        return equals(stated) || (stated.isTable() && (isTable() || equals(MATERIALIZED_VIEW)));
    }

    /** Whether it is either half of a package. */
    public boolean isPackage() {
        return equals(PACKAGE) || isBodyOf(PACKAGE);
    }

    /** Whether objects of this type hold rows that have to be moved. */
    public boolean isTable() {
        return TABLES.contains(this);
    }

    private static void declare(Phase phase, String... words) {
        for (String word : words) {
            ObjectType type = new ObjectType(category(word), phase, true);
            KNOWN.put(word, type);
            KNOWN.put(word.toUpperCase(Locale.ROOT), type);
        }
    }

    private static String category(String word) {
        return WORD_BREAK.matcher(word).replaceAll("_").toUpperCase(Locale.ROOT);
    }
}
