package io.waveplan.sql.lexer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The tokens of one statement. A position outside them holds {@link Token#END_OF_TEXT}, so no look around can fail. */
public final class Tokens {
    private static final int FIRST_CAPACITY = 64;

    private final SqlDialect dialect;
    private char[] text = {};
    private Token[] tokens = new Token[FIRST_CAPACITY];
    private int[] starts = new int[FIRST_CAPACITY];
    private int[] ends = new int[FIRST_CAPACITY];

    /** For each opening parenthesis the one that closes it. Until then, the open one around it. */
    private int[] partners = new int[FIRST_CAPACITY];

    private int size;
    private int innermost = -1;
    private boolean balanced = true;
    private boolean strict;

    /** What each {@code IDENTIFIER(…)} stands for, by its position. */
    private Map<Integer, String> givenNames = Map.of();

    public Tokens(SqlDialect dialect) {
        this.dialect = dialect;
    }

    /** The tokens of a whole text, as {@link Lexer#lenient} finds them. */
    public static Tokens of(String text, SqlDialect dialect) {
        TextWindow window = TextWindow.of(text, 1);
        return all(Lexer.lenient(window, dialect), window);
    }

    /** The tokens of a text that is sent to a server. Quotes and comments end exactly where that server ends them. */
    public static Tokens strict(String text, SqlDialect dialect) {
        TextWindow window = TextWindow.of(text, 1);
        Tokens tokens = all(Lexer.strict(window, dialect), window);
        tokens.strict = true;
        return tokens;
    }

    private static Tokens all(Lexer lexer, TextWindow window) {
        Tokens tokens = new Tokens(lexer.dialect());
        while (lexer.next() != Token.END_OF_TEXT) {
            tokens.add(lexer);
        }
        return tokens.close(window.chars);
    }

    public SqlDialect dialect() {
        return dialect;
    }

    public boolean isStrict() {
        return strict;
    }

    /** Adds the lexer's token. */
    public void add(Lexer lexer) {
        if (size == tokens.length) {
            tokens = Arrays.copyOf(tokens, 2 * size);
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
            partners = Arrays.copyOf(partners, 2 * size);
        }
        Token token = lexer.token();
        tokens[size] = token;
        starts[size] = lexer.start();
        ends[size] = lexer.end();
        String given = lexer.givenName();
        if (given != null) {
            givenNames = givenNames.isEmpty() ? new HashMap<>() : givenNames;
            givenNames.put(size, given);
        }
        if (token == Token.OPEN_PAREN) {
            partners[size] = innermost;
            innermost = size;
        } else if (token == Token.CLOSE_PAREN) {
            balanced &= innermost >= 0;
            closeInnermost();
        }
        size++;
    }

    /** Ends the statement, and takes the text to which its positions refer. */
    public Tokens close(char[] whole) {
        text = whole;
        if (dialect.has(DialectTrait.VERSIONED_COMMENTS)) {
            VersionedComments.balance(this, whole);
        }
        balanced &= innermost < 0;
        while (innermost >= 0) {
            closeInnermost();
        }
        return this;
    }

    private void closeInnermost() {
        if (innermost >= 0) {
            int outer = partners[innermost];
            partners[innermost] = size;
            innermost = outer;
        }
    }

    public boolean isWithinParentheses() {
        return innermost >= 0;
    }

    public boolean isBalanced() {
        return balanced;
    }

    public int size() {
        return size;
    }

    /** The characters up to the end of the last token. */
    public int length() {
        return size == 0 ? 0 : ends[size - 1];
    }

    int startOf(int position) {
        return starts[position];
    }

    int endOf(int position) {
        return ends[position];
    }

    public Token at(int position) {
        return position >= 0 && position < size ? tokens[position] : Token.END_OF_TEXT;
    }

    public boolean is(int position, Token token) {
        return at(position) == token;
    }

    public boolean isAny(int position, Token... any) {
        Token token = at(position);
        for (Token each : any) {
            if (each == token) {
                return true;
            }
        }
        return false;
    }

    public boolean contains(Token token) {
        return ArrayUtils.contains(tokens, token);
    }

    /** Whether the token is a word that is too rare to be a {@link Token}. */
    public boolean is(int position, String word) {
        return at(position).isWord()
                && ends[position] - starts[position] == word.length()
                && text(position).equalsIgnoreCase(word);
    }

    /** Whether these words follow one another from a position. */
    public boolean isPhrase(int position, String... words) {
        for (int word = 0; word < words.length; word++) {
            if (!is(position + word, words[word])) {
                return false;
            }
        }
        return true;
    }

    /** The position after these words, if they stand here. */
    public int skipPhrase(int position, String... words) {
        return isPhrase(position, words) ? position + words.length : position;
    }

    public boolean endsWith(String... words) {
        return isPhrase(size - words.length, words);
    }

    /** Whether the token is a symbol that is too rare to be a {@link Token}. */
    public boolean isSymbol(int position, char symbol) {
        return at(position) == Token.OTHER && text[starts[position]] == symbol;
    }

    public boolean isIn(int position, WordTable<?> words) {
        return lookUp(position, words) != null;
    }

    public <T> @Nullable T lookUp(int position, WordTable<T> words) {
        return at(position).isWord() ? words.get(text, starts[position], ends[position]) : null;
    }

    public boolean isName(int position) {
        return at(position).isName();
    }

    /** The first position from here that holds none of the tokens. */
    public int skip(int from, Token... any) {
        int position = from;
        while (isAny(position, any)) {
            position++;
        }
        return position;
    }

    /** The position after this token, or after the parentheses that it opens. */
    public int after(int position) {
        return (is(position, Token.OPEN_PAREN) ? partners[position] : position) + 1;
    }

    /** The position after the parentheses that open here, if any do. */
    public int skipParentheses(int position) {
        return is(position, Token.OPEN_PAREN) ? after(position) : position;
    }

    /** The first position from here, outside parentheses, that holds one of the tokens; else the size or more. */
    public int find(int from, Token... any) {
        int position = from;
        while (position < size && !isAny(position, any)) {
            position = after(position);
        }
        return position;
    }

    /** Whether the token stands here or later, outside parentheses. */
    public boolean occursFrom(int from, Token token) {
        return is(find(from, token), token);
    }

    /**
     * The position after what stands where only a name can, so that any word will do. It takes in the dots, and symbols
     * that touch it, as in {@code my-project.sales.orders}.
     */
    public int endOfName(int position) {
        int end = after(position);
        while (is(end, Token.DOT) || continuesName(end)) {
            end++;
        }
        return end;
    }

    private boolean continuesName(int position) {
        boolean symbol = is(position, Token.OTHER);
        return (symbol || at(position).isWord() || is(position, Token.STRING))
                && (is(position - 1, Token.DOT)
                        || ((symbol || is(position - 1, Token.OTHER)) && starts[position] == ends[position - 1]));
    }

    public String text(int position) {
        return new String(text, starts[position], ends[position] - starts[position]);
    }

    /** Adds the parts of a name that the token holds. That is one, except in a path in backticks or a string. */
    public void addNameParts(int position, List<String> parts) {
        String given = givenNames.isEmpty() ? null : givenNames.get(position);
        if (given != null) {
            parts.addAll(NamePaths.split(given));
        } else if (text[starts[position]] == '`'
                && !strict
                && dialect.has(DialectTrait.PATHS_IN_BACKTICKS)
                && !(dialect.has(DialectTrait.PATHS_AS_TABLES) && is(position - 1, Token.DOT))) {
            parts.addAll(NamePaths.inBackticks(text(position)));
        } else if (text[starts[position]] == '"' && dialect.has(DialectTrait.PADDED_NAMES)) {
            parts.add(new String(text, starts[position], ends[position] - starts[position] - 1).stripTrailing() + '"');
        } else {
            parts.add(text(position));
        }
    }

    /** The text from the start of one token to the end of another. */
    public String text(int first, int last) {
        return new String(text, starts[first], ends[last] - starts[first]);
    }

    /** All that lies between two tokens, with the white space and comments. Outside the tokens lie the text's ends. */
    public String textBetween(int before, int after) {
        int start = before < 0 ? 0 : before < size ? ends[before] : text.length;
        return new String(text, start, (after < size ? starts[after] : text.length) - start);
    }

    /** The text from the start of a token on. */
    public String textFrom(int position) {
        return position < size ? text(position) + textBetween(position, size) : "";
    }

    /** The same statement with an E before each string that holds a backslash, so that it needs no setting. */
    public Tokens withEscapeStrings() {
        StringBuilder sql = new StringBuilder();
        for (int at = 0; at < size; at++) {
            String token = text(at);
            boolean escapes = is(at, Token.STRING) && token.charAt(0) == '\'' && token.indexOf('\\') >= 0;
            String space = textBetween(at - 1, at);
            sql.append(space)
                    .append(!escapes ? "" : space.isEmpty() && at(at - 1).isWord() ? " E" : "E")
                    .append(token);
        }
        return of(sql.toString(), dialect);
    }

    public String stringValue(int position) {
        return dialect.stringValue(text(position));
    }

    public String sql() {
        return new String(text);
    }
}
