package io.waveplan.intake.registry.documents;

import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** The kinds of unit, which differ in the fields that SCAI's validator lets them have. */
enum UnitKind {
    DATABASE_OBJECT("databaseObject"),
    ETL("etl"),
    SCRIPT("script"),
    CUSTOM("custom"),
    PARAMETERIZED_REFERENCE("parameterizedReference");

    private final String word;

    UnitKind(String word) {
        this.word = word;
    }

    static UnitKind of(JsonNode document) {
        return ofType(document.path("kind").asString(""));
    }

    /** The kind of that name; any other word is the type of a database object. */
    static UnitKind ofType(String word) {
        return Arrays.stream(values())
                .filter(kind -> kind.word.equals(word))
                .findFirst()
                .orElse(DATABASE_OBJECT);
    }

    String word() {
        return word;
    }
}
