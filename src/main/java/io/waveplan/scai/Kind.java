package io.waveplan.scai;

import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** The kinds of unit, which differ in the fields that SCAI's validator lets them have. */
enum Kind {
    DATABASE_OBJECT("databaseObject"),
    ETL("etl"),
    SCRIPT("script"),
    CUSTOM("custom"),
    PARAMETERIZED_REFERENCE("parameterizedReference");

    private final String word;

    Kind(String word) {
        this.word = word;
    }

    static Kind of(JsonNode document) {
        return ofType(document.path("kind").asString(""));
    }

    /** The kind of that name; any other word is the type of a database object. */
    static Kind ofType(String word) {
        return Arrays.stream(values())
                .filter(kind -> kind.word.equals(word))
                .findFirst()
                .orElse(DATABASE_OBJECT);
    }

    String word() {
        return word;
    }
}
