package io.waveplan.sql.statements;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The words for a kind of object that only some dialects have. They count in scripts alone: a statement for a target
 * that makes such an object is sent as it is, since no target can be asked whether it has one.
 */
record KindPhrase(List<String> words, ObjectKind kind, DialectTrait trait) {

    /** Of two that fit, the first counts. */
    private static final List<KindPhrase> ALL = new ArrayList<>();

    private static final WordTable<Boolean> FIRST_WORDS = new WordTable<>();

    static {
        add(DialectTrait.STAGES_AND_STREAMS, ObjectKind.STAGE, "stage");
        add(DialectTrait.STAGES_AND_STREAMS, ObjectKind.FILE_FORMAT, "file format");
        add(DialectTrait.STAGES_AND_STREAMS, ObjectKind.PIPE, "pipe");
        add(DialectTrait.STAGES_AND_STREAMS, ObjectKind.STREAM, "stream");
        add(DialectTrait.STAGES_AND_STREAMS, ObjectKind.TASK, "task");
        add(DialectTrait.STAGES_AND_STREAMS, ObjectKind.ALERT, "alert");
        add(DialectTrait.TAGS_AND_SHARED_POLICIES, ObjectKind.TAG, "tag");
        add(DialectTrait.TAGS_AND_SHARED_POLICIES, ObjectKind.MASKING_POLICY, "masking policy");
        add(DialectTrait.TAGS_AND_SHARED_POLICIES, ObjectKind.ROW_ACCESS_POLICY, "row access policy");
        add(DialectTrait.TAGS_AND_SHARED_POLICIES, ObjectKind.AGGREGATION_POLICY, "aggregation policy");
        add(DialectTrait.TAGS_AND_SHARED_POLICIES, ObjectKind.PROJECTION_POLICY, "projection policy");
        add(DialectTrait.ROW_ACCESS_POLICIES_ON_TABLES, ObjectKind.POLICY, "row access policy");
        add(DialectTrait.CLOUD_TABLES, ObjectKind.DYNAMIC_TABLE, "dynamic table", "dynamic iceberg table");
        add(DialectTrait.CLOUD_TABLES, ObjectKind.TABLE, "iceberg table", "hybrid table", "interactive table");
        add(DialectTrait.CLOUD_TABLES, ObjectKind.TABLE, "snapshot table");
        add(DialectTrait.CLOUD_TABLES, ObjectKind.SEMANTIC_VIEW, "semantic view");
        add(DialectTrait.CLOUD_TABLES, ObjectKind.INDEX, "search index");
        add(DialectTrait.CLOUD_TABLES, ObjectKind.FUNCTION, "data metric function");
        add(DialectTrait.TABLE_FUNCTIONS, ObjectKind.FUNCTION, "table function");
        add(
                DialectTrait.PIPELINE_TABLES,
                ObjectKind.TABLE,
                "streaming table",
                "live table",
                "streaming live table",
                "incremental live table");
        add(DialectTrait.PIPELINE_TABLES, ObjectKind.VIEW, "live view", "streaming live view", "incremental live view");
        add(DialectTrait.CATALOGS_AND_VOLUMES, ObjectKind.VOLUME, "volume");
        add(DialectTrait.FUNCTIONS_ARE_CLASSES, ObjectKind.TABLE, "transactional table", "managed table");
        add(DialectTrait.ALIASES_AND_MODULES, ObjectKind.SYNONYM, "alias");
        add(DialectTrait.ALIASES_AND_MODULES, ObjectKind.EXTERNAL_TABLE, "nickname");
        add(DialectTrait.ALIASES_AND_MODULES, ObjectKind.PACKAGE, "module");
        add(DialectTrait.ALIASES_AND_MODULES, ObjectKind.VARIABLE, "variable");
        add(DialectTrait.ALIASES_AND_MODULES, ObjectKind.POLICY, "mask", "permission");
        add(
                DialectTrait.ALIASES_AND_MODULES,
                ObjectKind.TABLE,
                "summary table",
                "auxiliary table",
                "aux table",
                "hadoop table");
        add(DialectTrait.ALIASES_AND_MODULES, ObjectKind.TYPE, "distinct type");
        add(DialectTrait.ALIASES_AND_MODULES, ObjectKind.INDEX, "where not null index", "encoded vector index");
        add(DialectTrait.MODELS, ObjectKind.MODEL, "model");
    }

    private static void add(DialectTrait trait, ObjectKind kind, String... phrases) {
        for (String phrase : phrases) {
            List<String> words = List.of(phrase.split(" ", -1));
            ALL.add(new KindPhrase(words, kind, trait));
            FIRST_WORDS.put(true, words.get(0));
        }
    }

    /** The position of the last word of the phrase that starts here; the same one if none does. */
    static int lastWord(Tokens tokens, int first) {
        if (tokens.isIn(first, FIRST_WORDS)) {
            for (KindPhrase phrase : ALL) {
                if (phrase.startsAt(tokens, first)) {
                    return first + phrase.words.size() - 1;
                }
            }
        }
        return first;
    }

    static @Nullable ObjectKind endingAt(Tokens tokens, int last) {
        for (KindPhrase phrase : ALL) {
            if (phrase.startsAt(tokens, last + 1 - phrase.words.size())) {
                return phrase.kind;
            }
        }
        return null;
    }

    /** A table may be called {@code function}, and a column that is dropped {@code stage}. */
    private boolean startsAt(Tokens tokens, int first) {
        if (tokens.isStrict() || !tokens.dialect().mayHave(trait)) {
            return false;
        }
        for (int word = 0; word < words.size(); word++) {
            if (!tokens.is(first + word, words.get(word))) {
                return false;
            }
        }
        int name = first + words.size();
        return tokens.isName(name) || tokens.is(name, Token.IF);
    }
}
