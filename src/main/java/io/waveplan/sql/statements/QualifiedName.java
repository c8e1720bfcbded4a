package io.waveplan.sql.statements;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name as a statement writes it.
 *
 * @param parts with their quotes; one is empty in {@code shop..orders}
 * @param link the database link after it; empty if there is none
 * @param end the position of the token after it
 */
public record QualifiedName(List<String> parts, String link, int end) {
    /** Reads the name that starts at a word. */
    public static QualifiedName at(Tokens tokens, int start) {
        List<String> parts = new ArrayList<>(3);
        int end = readParts(tokens, start, parts);
        if (!tokens.is(end, Token.AT_SIGN)
                || !tokens.dialect().mayHave(DialectTrait.DATABASE_LINKS)
                || !tokens.isName(end + 1)) {
            return new QualifiedName(parts, "", end);
        }
        List<String> link = new ArrayList<>();
        end = readParts(tokens, end + 1, link);
        return new QualifiedName(parts, String.join(".", link), end);
    }

    /** Reads a name that was given in a string; null if the string is no name. */
    public static @Nullable QualifiedName inString(Tokens tokens, int position) {
        return inText(tokens.stringValue(position), tokens.dialect());
    }

    /** Null if the text is no name. */
    public static @Nullable QualifiedName inText(String text, SqlDialect dialect) {
        Tokens inner = Tokens.of(text, dialect);
        QualifiedName name = inner.at(0).isWord() ? at(inner, 0) : null;
        return name != null && name.end == inner.size() ? name : null;
    }

    private static int readParts(Tokens tokens, int start, List<String> parts) {
        tokens.addNameParts(start, parts);
        int at = start + 1;
        while (tokens.is(at, Token.DOT)) {
            boolean gap = tokens.is(at + 1, Token.DOT) && tokens.dialect().mayHave(DialectTrait.OMITTED_SCHEMAS);
            int word = gap ? at + 2 : at + 1;
            if (!tokens.at(word).isWord()) {
                break;
            }
            if (gap) {
                parts.add("");
            }
            tokens.addNameParts(word, parts);
            at = word + 1;
        }
        return at;
    }

    public boolean isSimple() {
        return parts.size() == 1 && link.isEmpty();
    }

    /** Whether it is in the schema that holds a session's temporary tables. */
    public boolean isInSessionSchema() {
        return !isSimple() && (firstKey().equals("pg_temp") || firstKey().equals("_session"));
    }

    /** Whether its schema alone makes it a temporary table, wherever that was declared. */
    public boolean isDeclaredTemporary(SqlDialect dialect) {
        return dialect.has(DialectTrait.SESSION_SCHEMA)
                && parts.size() == 2
                && firstKey().equals("session");
    }

    public String firstKey() {
        return Identifiers.key(parts.get(0));
    }

    public String lastKey() {
        return Identifiers.key(parts.get(parts.size() - 1));
    }

    public QualifiedName prefix(int count) {
        return count >= parts.size() ? this : new QualifiedName(parts.subList(0, count), link, end);
    }

    public QualifiedName withoutLast() {
        return prefix(parts.size() - 1);
    }

    /** A server or link stays in front of the database, where the resolver finds nothing. */
    public Name name() {
        int last = parts.size() - 1;
        String database = last < 2 ? "" : String.join(".", parts.subList(0, last - 1));
        return Name.of(link.isEmpty() ? database : link, last < 1 ? "" : parts.get(last - 1), parts.get(last));
    }
}
