package io.waveplan.sql.references;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.QualifiedName;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the objects in the clauses that come with {@link DialectTrait#ALIASES_AND_MODULES} and {@link DialectTrait#CATALOGS_AND_VOLUMES}. */
final class ExtensionClauseScanner {
    private static final Pattern VOLUME = Pattern.compile("['\"`](?:dbfs:)?/Volumes/([^/]++)/([^/]++)/([^/'\"`]++)");

    private final Tokens tokens;
    private final ReferenceCollector references;
    private final boolean ofModules;
    private final boolean ofVolumes;

    private enum ClauseWord {
        NEXTVAL,
        PREVVAL,
        PREVIOUS,
        ANCHOR,
        PROCEDURE,
        HISTORY,
        ARCHIVE,
        STORES,
        ARRAY,
        REFRESH,
        UNDER,
        MASK,
        FILTER,
        TABLE_CHANGES;

        static final WordTable<ClauseWord> ALL = new WordTable<>();

        static {
            for (ClauseWord word : values()) {
                ALL.put(word, word.name());
            }
        }
    }

    ExtensionClauseScanner(Tokens tokens, ReferenceCollector references) {
        this.tokens = tokens;
        this.references = references;
        this.ofModules = tokens.dialect().has(DialectTrait.ALIASES_AND_MODULES);
        this.ofVolumes = tokens.dialect().has(DialectTrait.CATALOGS_AND_VOLUMES);
    }

    /** Looks at every token, as these clauses stand in headers and columns, which the other scanners skip in parts. */
    void readAll() {
        for (int at = 0; (ofModules || ofVolumes) && at < tokens.size(); at++) {
            ClauseWord word = tokens.is(at - 1, Token.DOT) ? null : tokens.lookUp(at, ClauseWord.ALL);
            if (word != null && ofModules) {
                readRelational(word, at);
            } else if (word != null) {
                readLakehouse(word, at);
            } else if (ofVolumes && tokens.isAny(at, Token.STRING, Token.QUOTED)) {
                volume(at);
            }
        }
    }

    private void readRelational(ClauseWord word, int at) {
        switch (word) {
            case NEXTVAL, PREVVAL, PREVIOUS -> {
                int keyword = tokens.skip(at + 1, Token.VALUE);
                if (tokens.is(keyword, Token.FOR) && (word != ClauseWord.PREVIOUS || keyword > at + 1)) {
                    references.addAt(tokens, keyword + 1, NameRole.SEQUENCE, ReferenceVerb.SEQUENCE);
                }
            }
            case ANCHOR -> anchor(tokens.skip(tokens.skipPhrase(at + 1, "data", "type"), Token.TO));
            case HISTORY -> tableAfter(at - 1, ReferenceVerb.REFERENCE, "use", "history", "table");
            case ARCHIVE -> tableAfter(at - 1, ReferenceVerb.REFERENCE, "enable", "archive", "use");
            case REFRESH -> tableAfter(at, ReferenceVerb.REFRESH, "refresh", "table");
            case PROCEDURE -> {
                if (tokens.is(at - 1, Token.DECLARE) && tokens.isName(at + 1)) {
                    references.declareRoutine(tokens, at + 1);
                }
            }
            case STORES -> {
                if (tokens.is(1, "aux") || tokens.is(1, "auxiliary")) {
                    tableAfter(at, ReferenceVerb.REFERENCE, "stores");
                }
            }
            case UNDER -> {
                if (tokens.isAny(1, Token.TABLE, Token.VIEW) && tokens.isName(at + 1) && tokens.isName(at - 1)) {
                    references.addPossible(QualifiedName.at(tokens, at + 1), NameRole.RELATION, ReferenceVerb.INHERITS);
                }
            }
            case ARRAY -> {
                int element = tokens.is(at - 2, Token.DOT) ? at - 3 : at - 1;
                if (tokens.is(element - 1, Token.AS)
                        && tokens.isName(element)
                        && !tokens.isIn(element, DeclarationScanner.BUILT_IN_TYPES)) {
                    references.addPossible(QualifiedName.at(tokens, element), NameRole.TYPE, ReferenceVerb.TYPE);
                }
            }
            default -> {}
        }
    }

    private void readLakehouse(ClauseWord word, int at) {
        boolean ofColumn = word == ClauseWord.MASK && !tokens.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA);
        if ((ofColumn || (word == ClauseWord.FILTER && tokens.is(at - 1, "row")))
                && tokens.at(at + 1).isPlainName()) {
            references.addPossible(QualifiedName.at(tokens, at + 1), NameRole.ROUTINE, ReferenceVerb.POLICY);
        } else if (word == ClauseWord.TABLE_CHANGES && tokens.is(at + 2, Token.STRING)) {
            QualifiedName table = QualifiedName.inString(tokens, at + 2);
            if (table != null) {
                references.add(table, NameRole.RELATION, ReferenceVerb.SELECT);
            }
        }
    }

    private void tableAfter(int at, ReferenceVerb verb, String... words) {
        if (tokens.isPhrase(at, words)) {
            references.addAt(tokens, at + words.length, NameRole.RELATION, verb);
        }
    }

    /** Reads {@code ROW OF t}, or a column. A cursor or a variable may stand in the same places. */
    private void anchor(int from) {
        int at = tokens.is(from, "row") ? tokens.skip(from + 1, Token.OF) : from;
        QualifiedName name = tokens.isName(at) ? QualifiedName.at(tokens, at) : null;
        if (name != null && (at > from || !name.isSimple())) {
            references.addPossible(at > from ? name : name.withoutLast(), NameRole.RELATION, ReferenceVerb.TYPE);
        }
    }

    private void volume(int at) {
        Matcher path = VOLUME.matcher(tokens.text(at));
        if (path.lookingAt()) {
            QualifiedName name = new QualifiedName(List.of(path.group(1), path.group(2), path.group(3)), "", at + 1);
            references.addPossible(name, NameRole.VOLUME, ReferenceVerb.REFERENCE);
        }
    }
}
