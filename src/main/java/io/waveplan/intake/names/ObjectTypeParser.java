package io.waveplan.intake.names;

import io.waveplan.estate.ObjectType;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the words that catalogs, reports and people use for a type. */
public final class ObjectTypeParser {
    private static final Pattern MODIFIERS = Pattern.compile("(?i)^(?:(?:create|or|replace|alter|(?:non)?editionable"
            + "|(?:no)?force|global|local|temp(?:orary)?|volatile|transient|unlogged|(?:multi)?set|secure|recursive"
            + "|unique|(?:non)?clustered|columnstore|bitmap|public)\\s++)++");
    private static final Map<String, ObjectType> SYNONYMS = new HashMap<>();

    static {
        // The short words are the codes in the "type" column of SQL Server's sys.objects.
        synonyms(
                "table", "U USER_TABLE BASE_TABLE TABLES TBL HYBRID_TABLE ICEBERG_TABLE EVENT_TABLE PARTITIONED_TABLE");
        synonyms("externalTable", "ET FOREIGN_TABLE");
        synonyms("view", "V VIEWS");
        synonyms("materializedView", "MVIEW MATVIEW MATERIALISED_VIEW DYNAMIC_TABLE");
        synonyms("procedure", "P PC X PROC SP SPROC PROCEDURES STORED_PROC STORED_PROCEDURE SQL_STORED_PROCEDURE");
        synonyms("procedure", "CLR_STORED_PROCEDURE EXTENDED_STORED_PROCEDURE");
        synonyms("function", "FN IF TF FS FT AF UDF FUNCTIONS SCALAR_FUNCTION TABLE_FUNCTION EXTERNAL_FUNCTION");
        synonyms("function", "SQL_SCALAR_FUNCTION SQL_TABLE_VALUED_FUNCTION SQL_INLINE_TABLE_VALUED_FUNCTION");
        synonyms("function", "CLR_SCALAR_FUNCTION CLR_TABLE_VALUED_FUNCTION AGGREGATE_FUNCTION");
        synonyms("trigger", "TR TA SQL_TRIGGER CLR_TRIGGER DATABASE_DDL_TRIGGER SERVER_DDL_TRIGGER");
        synonyms("constraint", "C D F PK UQ DEFAULT CHECK_CONSTRAINT DEFAULT_CONSTRAINT FOREIGN_KEY_CONSTRAINT");
        synonyms("constraint", "PRIMARY_KEY_CONSTRAINT UNIQUE_CONSTRAINT");
        synonyms("sequence", "SO SEQUENCE_OBJECT");
        synonyms("synonym", "SN");
        synonyms("tableType", "TT TYPE_TABLE");
        synonyms("dbLink", "DATABASE_LINK");
        synonyms("etl", "SSIS SSIS_PACKAGE ETL_PACKAGE ETL_PROCESS");
    }

    private final Map<String, ObjectType> seen = new HashMap<>();

    /** The type for a word such as {@code USER_TABLE} or {@code CREATE OR REPLACE VIEW}; null for no word. */
    public @Nullable ObjectType parse(String word) {
        return word.isEmpty() ? null : seen.computeIfAbsent(word, ObjectTypeParser::translate);
    }

    private static ObjectType translate(String word) {
        String typed = Normalizer.normalize(word, Normalizer.Form.NFKC).replaceFirst("(?<=\\p{L})\\.$", "");
        ObjectType type = ObjectType.of(MODIFIERS.matcher(typed).replaceFirst(""));
        return SYNONYMS.getOrDefault(type.category(), type);
    }

    private static void synonyms(String type, String categories) {
        for (String category : StringUtils.split(categories)) {
            SYNONYMS.put(category, ObjectType.of(type));
        }
    }
}
