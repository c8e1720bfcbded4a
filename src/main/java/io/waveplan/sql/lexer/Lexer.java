package io.waveplan.sql.lexer;

import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into tokens by the traits of a dialect, and skips comments. A token that reaches the end of the window is
 * read again once the window has moved. The window doubles where it has to, so the time stays linear.
 */
public final class Lexer {
    /** No decision about a token looks further than this beyond its end. */
    private static final int LOOKAHEAD = 2 * TextWindow.LONGEST_NAME;

    /** How goose, sql-migrate, dbmate, Play and MyBatis start the part of a migration that takes it back. */
    private static final Pattern UNDO_MARK =
            Pattern.compile("(?i)--[- ]*+(?:\\+goose down|\\+migrate down|migrate:down|!downs|//\\s?@undo)");

    private static final int LONGEST_UNDO_MARK = 40;
    private static final Pattern AFTER_GO = Pattern.compile("[ \\t]*+\\d*+[ \\t;]*+(?:--|/\\*|[\\r\\n]|$)");
    private static final Pattern END_OF_LINE = Pattern.compile("[ \\t]*+(?:[\\r\\n]|$)");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\w]{0,62}+)?\\$");

    /** To a server, a tag has any length, and all outside ASCII is a letter. */
    private static final Pattern STRICT_DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)?\\$");

    /** A server joins two strings that only a line break parts, and then reads the second as it does the first. */
    private static final Pattern STRING_CONTINUATION =
            Pattern.compile("[ \\t\\f]*+(?:--[^\\r\\n]*+)?[\\r\\n](?:\\s++|--[^\\r\\n]*+)*+'");

    /** What sqlcmd, a shell, Flyway, a template, SQL*Plus and extensions fill in. It counts as letters of a name. */
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "\\$\\(\\w++\\)|\\$\\{[\\w:.-]++}|\\{\\{ *+[\\w.]++ *+}}|\\{[A-Za-z_]\\w*+}|&&?+\\w++\\.?+|@\\w++@");

    /** A client's variable that stands for a schema. A trigger's {@code :new} and {@code :old} look the same. */
    private static final Pattern COLON_PLACEHOLDER =
            Pattern.compile("(?i):(?!new\\.|old\\.)(?:[a-z_]\\w*+|\"\\w++\")(?=\\.)");

    private static final Pattern MARKED_SCHEMA = Pattern.compile("!\\w++!(?=\\.)");
    private static final Pattern OPEN_MARKED_SCHEMA = Pattern.compile("!\\w++!?(?=\\.)");

    /** A command for the client, from after its word. */
    private static final Pattern DELIMITER_ARGUMENT =
            Pattern.compile("[ \\t]++(?:'[^'\\s]++'|\"[^\"\\s]++\"|\\S{1,15}+)");

    /** No column or alias called delimiter is followed so. */
    private static final Pattern USUAL_DELIMITER = Pattern.compile("[ \\t]++(?:[$/|]++|;;)");

    private static final Pattern USUAL_SOURCE = Pattern.compile("[ \\t]++\\S+\\.sql\\b");
    private static final Pattern SOURCE_ARGUMENT = Pattern.compile("[ \\t]++[^;:\\s][^;\\r\\n]*+");
    private static final Pattern NUMBER = Pattern.compile("\\d++(?:[eE]\\d*+)?|0x\\p{XDigit}++|0b[01]++");
    private static final WordTable<Boolean> CLIENT_COMMANDS = WordTable.setOf("delimiter source");

    /** What follows {@code IDENTIFIER} or {@code TABLE}: a name in a string, a session's variable or a block's. */
    private static final Pattern GIVEN_NAME = Pattern.compile("\\s*+\\(\\s*+(?:'[^'\\r\\n]++'|[$:]\\w++)\\s*+\\)");

    private static final Pattern CLIENT_PLACEHOLDER =
            Pattern.compile("&\\w++|&\\{\\w++}|<% *+[\\w.]++ *+%>|<[A-Za-z_][\\w-]*+>");

    /** A template's statement or comment, whose words aren't those of SQL. */
    private static final Pattern TEMPLATE_TAG = Pattern.compile("(?s)\\{%.*?%}|\\{#.*?#}");

    private static final WordTable<Boolean> IDENTIFIER = WordTable.setOf("identifier");

    /** The rest of a project's name. Where no table has to stand, only two more parts tell it from a subtraction. */
    private static final Pattern HYPHENATED = Pattern.compile("(?:-\\w++)++(?=\\.)");

    private static final Pattern HYPHENATED_BEFORE_TWO_PARTS = Pattern.compile("(?:-\\w++)++(?=\\.[\\w`-]++\\.)");

    /** A stage with its path, or the rest of a URL. Either may hold what elsewhere starts a comment. */
    private static final Pattern LOCATION = Pattern.compile("(?:\"[^\"\\r\\n]*+\"|\\{\\{[^{}]*+}}|[^\\s,;()'\"])*+");

    private static final Set<Token> FOREIGN_VERBS = EnumSet.of(
            Token.APPLY,
            Token.BULK,
            Token.CONNECT,
            Token.DENY,
            Token.EXEC,
            Token.GOTO,
            Token.LISTEN,
            Token.MERGE,
            Token.NOTIFY,
            Token.OUTPUT,
            Token.PERFORM,
            Token.PRAGMA,
            Token.PRINT,
            Token.QUALIFY,
            Token.RAISE,
            Token.RAISERROR);

    private static final boolean[] IN_WORD = new boolean[128];

    static {
        for (char letter = 0; letter < IN_WORD.length; letter++) {
            IN_WORD[letter] = Character.isLetterOrDigit(letter) || letter == '_';
        }
    }

    private final TextWindow window;
    private final SqlDialect dialect;
    private final boolean strict;
    private final boolean followsClient;

    /** Where the dialect isn't known, comments nest until one shows that they don't. */
    private boolean commentsNest;

    private Token token = Token.SEPARATOR;
    private Token previous = Token.SEPARATOR;
    private final Map<String, String> sessionVariables = new HashMap<>();
    private ClientState client = ClientState.INITIAL;
    private boolean escapesInAllStrings;
    private boolean firstOnLine;
    private boolean inUndoSection;

    /** What a DELIMITER command has put in the semicolon's place; empty if none has. */
    private String delimiter = "";

    /** Whether the statement at hand has shown that double quotes hold names. */
    private boolean quotesNames;

    private boolean ansiQuotes;
    private boolean plainBackslashes;

    private int anchor;
    private int start;
    private int end;

    private Lexer(TextWindow window, SqlDialect dialect, boolean strict) {
        this.window = window;
        this.dialect = dialect;
        this.strict = strict;
        this.followsClient =
                !strict && (dialect.has(DialectTrait.LINE_END_TERMINATORS) || dialect.has(DialectTrait.NOTEBOOK_CELLS));
        this.commentsNest = dialect.mayHave(DialectTrait.NESTED_COMMENTS);
    }

    /** For scripts as people keep them: with placeholders, with separators, and with quotes from other dialects. */
    public static Lexer lenient(TextWindow window, SqlDialect dialect) {
        return new Lexer(window, dialect, false);
    }

    /** For text that is sent to a server. Its quotes and comments end exactly where that server ends them. */
    static Lexer strict(TextWindow window, SqlDialect dialect) {
        return new Lexer(window, dialect, true);
    }

    public SqlDialect dialect() {
        return dialect;
    }

    /** Reads the strings from here on as if each had an E before it, or no longer so. */
    public void setEscapesInAllStrings(boolean escapes) {
        escapesInAllStrings = escapes;
    }

    /** Reads quotes from here on as a server in these modes, which commas separate, does. */
    public void setSqlMode(String modes) {
        List<String> set = List.of(StringUtils.split(modes.toUpperCase(Locale.ROOT), ", "));
        ansiQuotes = set.contains("ANSI_QUOTES") || set.contains("ANSI") || set.contains("ORACLE");
        plainBackslashes = set.contains("NO_BACKSLASH_ESCAPES");
    }

    public boolean hasEscapesInAllStrings() {
        return escapesInAllStrings;
    }

    /** Notes what {@code IDENTIFIER($name)} stands for from here on; null if that isn't known. */
    public void setSessionVariable(String name, @Nullable String value) {
        sessionVariables.compute(name.toLowerCase(Locale.ROOT), (same, old) -> value);
    }

    public @Nullable String sessionVariable(String name) {
        return sessionVariables.get(name.toLowerCase(Locale.ROOT));
    }

    /** The name that an {@code IDENTIFIER(…)} stands for, or its variable if that is unknown; null for any other token. */
    @Nullable
    String givenName() {
        if (token != Token.QUOTED || window.chars[end - 1] != ')') {
            return null;
        }
        String argument =
                text().substring(text().indexOf('(') + 1, end - start - 1).strip();
        if (NamePaths.JOINED.matcher("(" + argument + ")").matches()) {
            return StringUtils.defaultIfBlank(NamePaths.join(argument), argument);
        }
        String name =
                argument.startsWith("$") ? sessionVariable(argument.substring(1)) : StringUtils.strip(argument, "'");
        return StringUtils.isBlank(name) ? argument : name.strip();
    }

    /** Whether the text after the token starts with a short match. */
    boolean isFollowedBy(Pattern text) {
        return window.match(text, end) >= 0;
    }

    public Token next() {
        previous = token;
        do {
            int from = end;
            scan(from);
            while (end > window.limit - LOOKAHEAD && window.hasMore()) {
                from -= moveWindow();
                scan(from);
            }
            if (followsClient) {
                followClient();
            }
            if (window.creates != null) {
                window.creates.pass(offset(), endOffset(), token);
            }
            inUndoSection |= token == Token.COMMENT_TEXT && end - start <= LONGEST_UNDO_MARK && isUndoMark();
        } while (token == Token.COMMENT_TEXT);
        if (dialect.has(DialectTrait.DELIMITER_COMMAND) && !strict) {
            readClientCommand();
        }
        if (dialect.has(DialectTrait.QUOTED_NAMES_BY_SETTING) && !strict) {
            followQuotedNames();
        }
        return token;
    }

    /** Most comments are told from one by their first letter, which costs far less than a match. */
    private boolean isUndoMark() {
        int at = start;
        while (at < end && (window.chars[at] == '-' || window.chars[at] == ' ')) {
            at++;
        }
        return "+mM!/".indexOf(window.charAt(at)) >= 0 && window.match(UNDO_MARK, start) >= 0;
    }

    /** Whether the script has chosen something else than the semicolon to end its statements. */
    public boolean hasDelimiter() {
        return !delimiter.isEmpty();
    }

    /** Makes a DELIMITER or SOURCE command one separator. */
    private void readClientCommand() {
        boolean starts = previous == Token.SEMICOLON || previous == Token.SEPARATOR;
        if (token != Token.WORD || !(starts || firstOnLine) || lookUp(CLIENT_COMMANDS) == null) {
            return;
        }
        boolean source = (charAt(0) | 0x20) == 's';
        int commandEnd = starts || window.match(source ? USUAL_SOURCE : USUAL_DELIMITER, end) >= 0
                ? window.match(source ? SOURCE_ARGUMENT : DELIMITER_ARGUMENT, end)
                : -1;
        if (commandEnd < 0) {
            return;
        }
        if (!source) {
            String chosen = StringUtils.strip(new String(window.chars, end, commandEnd - end), " \t'\"");
            delimiter = chosen.equals(";") ? "" : chosen;
        }
        token = until(commandEnd, Token.SEPARATOR);
    }

    /** Acts on the comments that are commands for the client, and finds the terminators that end a line. */
    private void followClient() {
        boolean cells = dialect.has(DialectTrait.NOTEBOOK_CELLS);
        if (token == Token.COMMENT_TEXT) {
            client = client.after(window, start);
            if (cells && window.match(ClientState.CELL_BOUNDARY, start) >= 0) {
                token = Token.SEPARATOR;
            } else if (cells && client.inSqlCell() && window.match(ClientState.CELL_PREFIX, start) >= 0) {
                end = window.match(ClientState.CELL_PREFIX, start);
            }
        } else if (!cells && client.endOfTerminator(window, start) >= 0) {
            token = until(client.endOfTerminator(window, start), Token.SEPARATOR);
        } else if (!cells
                && (token == Token.WORD || token == Token.OTHER)
                && client.endOfWord(window, start, end) < end) {
            end = client.endOfWord(window, start, end);
            token = Objects.requireNonNullElse(Token.KEYWORDS.get(window.chars, start, end), token);
        }
    }

    private void followQuotedNames() {
        if (token == Token.SEPARATOR || (token == Token.SEMICOLON && !hasDelimiter())) {
            quotesNames = false;
        } else if (token == Token.STRING && charAt(0) == '"') {
            // Scripts often leave the mode to the server, but no string can stand in these places.
            quotesNames |= window.charAt(end) == '.'
                    || switch (previous) {
                        case TABLE,
                                VIEW,
                                PROCEDURE,
                                FUNCTION,
                                TRIGGER,
                                INDEX,
                                SEQUENCE,
                                DATABASE,
                                SCHEMA,
                                EXISTS,
                                USE,
                                REFERENCES,
                                JOIN,
                                DOT -> true;
                        default -> false;
                    };
            token = quotesNames || ansiQuotes ? Token.QUOTED : token;
        }
    }

    private boolean isDelimiterAt(int position) {
        for (int at = 0; at < delimiter.length(); at++) {
            if (window.charAt(position + at) != delimiter.charAt(at)) {
                return false;
            }
        }
        return hasDelimiter();
    }

    /** The token after this one. */
    public Token peek() {
        return ahead(Lexer::token);
    }

    public boolean isFollowedBy(WordTable<?> words) {
        return ahead(next -> next.lookUp(words) != null);
    }

    /** Whether the next tokens have these texts, in any letter case. */
    public boolean isFollowedBy(List<String> texts) {
        return texts.isEmpty()
                || ahead(next -> next.end - next.start == texts.get(0).length()
                        && next.text().equalsIgnoreCase(texts.get(0))
                        && next.isFollowedBy(texts.subList(1, texts.size())));
    }

    public boolean isFollowedByAny(String symbols) {
        return ahead(next -> symbols.indexOf(next.charAt(0)) >= 0);
    }

    private <T> T ahead(Function<Lexer, T> question) {
        Token current = token;
        Token before = previous;
        boolean first = firstOnLine;
        boolean undoing = inUndoSection;
        ClientState told = client;
        String chosen = delimiter;
        boolean quoting = quotesNames;
        int from = start();
        int to = end();
        next();
        T answer = question.apply(this);
        token = current;
        previous = before;
        inUndoSection = undoing;
        client = told;
        delimiter = chosen;
        quotesNames = quoting;
        firstOnLine = first;
        start = anchor + from;
        end = anchor + to;
        return answer;
    }

    public Token token() {
        return token;
    }

    public Token previous() {
        return previous;
    }

    /** Whether the rest of the text takes a migration back. */
    public boolean isInUndoSection() {
        return inUndoSection;
    }

    public boolean isFirstOnLine() {
        return firstOnLine;
    }

    public boolean isAloneOnLine() {
        return firstOnLine && window.match(END_OF_LINE, end) >= 0;
    }

    /** Lets go of the text before this token, from which positions then count. */
    public void anchor() {
        anchor = start;
    }

    int start() {
        return start - anchor;
    }

    int end() {
        return end - anchor;
    }

    /** Where the token starts in the whole text. */
    public long offset() {
        return window.offset + start;
    }

    public long endOffset() {
        return window.offset + end;
    }

    /** Has each CREATE of the text noted. Call it before the first token. */
    public CreateWords findCreates() {
        return window.findCreates();
    }

    public int line() {
        return window.lineAt(start);
    }

    /** A character of the token, or of what follows it. */
    public char charAt(int offset) {
        return window.charAt(start + offset);
    }

    public String text() {
        return new String(window.chars, start, end - start);
    }

    /** What the token, which is a string, stands for. */
    public String stringValue() {
        return dialect.stringValue(escapesInAllStrings && charAt(0) == '\'' ? "E" + text() : text());
    }

    public char[] textFromAnchor(int length) {
        return Arrays.copyOfRange(window.chars, anchor, anchor + length);
    }

    public <T> @Nullable T lookUp(WordTable<T> words) {
        return token.isWord() ? words.get(window.chars, start, end) : null;
    }

    /** Makes the token the rest of its line, whatever quotes that holds. */
    public void takeLine() {
        end = window.endOfLine(start);
        while (end > window.limit - LOOKAHEAD && window.hasMore()) {
            start -= moveWindow();
            end = window.endOfLine(start);
        }
        token = Token.OTHER;
    }

    /** Makes the token all up to a semicolon, a quote or the end of its line, whatever would start a comment in it. */
    public void takeUnquotedText() {
        while (";'\"\r\n\0".indexOf(window.charAt(end)) < 0) {
            end++;
            if (end > window.limit - LOOKAHEAD && window.hasMore()) {
                int shift = moveWindow();
                start -= shift;
                end -= shift;
            }
        }
        token = Token.OTHER;
    }

    /** Skips what isn't SQL, such as the rows of a COPY, and says whether the line that ends it was found. */
    public boolean skipLinesTo(String last) {
        while (end < window.limit) {
            start = end + 1;
            anchor = end;
            takeLine();
            if (window.creates != null) {
                window.creates.discardBefore(endOffset());
            }
            if (charAt(0) == last.charAt(0) && text().strip().equals(last)) {
                return true;
            }
        }
        return false;
    }

    private int moveWindow() {
        int shift = anchor;
        window.moveTo(shift);
        anchor = 0;
        return shift;
    }

    private void scan(int from) {
        char[] chars = window.chars;
        int limit = window.limit;
        boolean first = from == 0;
        int at = from;
        for (; at < limit && isSpace(chars[at]); at = window.endOfSpace(at)) {
            first |= chars[at] == '\n' || chars[at] == '\r';
        }
        firstOnLine = first;
        start = at;
        if (at == limit) {
            token = until(at, Token.END_OF_TEXT);
        } else if (isDelimiterAt(at)) {
            token = until(at + delimiter.length(), Token.SEPARATOR);
        } else {
            end = at + 1;
            token = !isInWord(chars[at]) ? symbol(chars[at]) : strict ? strictWord(chars[at]) : word();
        }
    }

    private Token symbol(char first) {
        char second = window.charAt(end);
        return switch (first) {
            case '(' -> Token.OPEN_PAREN;
            case ')' -> Token.CLOSE_PAREN;
            case '[' -> bracketOpensName(second) ? shortName(']') : Token.OPEN_PAREN;
            case ']' -> dialect.has(DialectTrait.BRACKETED_NAMES) ? Token.OTHER : Token.CLOSE_PAREN;
            case ',' -> Token.COMMA;
            case '.' -> Token.DOT;
            case ';' -> Token.SEMICOLON;
            case '=' -> Token.EQUALS;
            case '%' -> Token.PERCENT;
            case '!' -> exclamationMark();
            case '\'' -> quoted(first, Token.STRING);
            case '"' -> quoted(first, dialect.has(DialectTrait.DOUBLE_QUOTED_STRINGS) ? Token.STRING : Token.QUOTED);
            case '`' ->
                dialect.has(DialectTrait.BACKTICK_NAMES)
                        ? quoted(first, Token.QUOTED)
                        : strict ? Token.OTHER : shortName(first);
            case ':' -> colon(second);
            case '-' -> second == '-' && !isDoubleMinus() ? lineComment() : Token.OTHER;
            case '*' -> closesVersionedComment(second) ? until(end + 1, Token.COMMENT_TEXT) : Token.OTHER;
            case '/' -> slash(second);
            case '$' -> strict ? strictDollar(second) : dollar(second);
            case '@' -> strict ? Token.OTHER : atSign();
            case '#' -> dialect.has(DialectTrait.HASH_COMMENTS) ? lineComment() : wordOrSymbol();
            case '&', '<' -> strict ? Token.OTHER : wordOrSymbol();
            case '{' -> strict ? Token.OTHER : brace(second);
            default -> Token.OTHER;
        };
    }

    /** The client also takes {@code --text} for a comment where it starts a statement, and people write it so elsewhere. */
    private boolean isDoubleMinus() {
        return dialect.has(DialectTrait.DOUBLE_MINUS_OPERATOR) && followsValue() && !isSpace(window.charAt(end + 1));
    }

    /** Otherwise a slash follows a star only to open a comment. */
    private boolean closesVersionedComment(char second) {
        return second == '/' && dialect.has(DialectTrait.VERSIONED_COMMENTS) && window.charAt(end + 1) != '*';
    }

    private Token brace(char second) {
        int tagEnd = second == '%' || second == '#' ? window.match(TEMPLATE_TAG, start) : -1;
        return tagEnd < 0 ? wordOrSymbol() : until(tagEnd, Token.COMMENT_TEXT);
    }

    private Token wordOrSymbol() {
        return endOfWord(start) > start ? word() : Token.OTHER;
    }

    private Token word() {
        end = Math.max(end, endOfWord(start));
        char first = window.chars[start];
        if (isDigit(first)) {
            return isNameWithDigitFirst() ? Token.WORD : Token.OTHER;
        }
        if (dialect.has(DialectTrait.BEGIN_PROC_BODIES) && ProcBodies.opensAt(window, start, end)) {
            return until(ProcBodies.end(window, end), Token.STRING);
        }
        if (end - start <= 2 && !strict) {
            int last = window.chars[end - 1] | 0x20;
            if (window.charAt(end) == '\'' && (end - start == 1 || (last == 'q' && (first | 0x20) == 'n'))) {
                return prefixedString(last);
            }
            if (firstOnLine
                    && (first | 0x20) == 'g'
                    && last == 'o'
                    && dialect.mayHave(DialectTrait.GO_SEPARATOR)
                    && window.match(AFTER_GO, end) >= 0) {
                return Token.SEPARATOR;
            }
        }
        Token keyword = Token.KEYWORDS.get(window.chars, start, end);
        Token name = strict ? null : longerName(keyword);
        if (name != null) {
            return name;
        }
        // Next to a dot, a keyword is part of a name.
        boolean dotted = (previous == Token.DOT && window.chars[start - 1] == '.')
                || (keyword != null
                        && window.charAt(end) == '.'
                        && (keyword.isName() || (keyword == Token.DEFAULT && !isDigit(window.charAt(end + 1)))));
        return keyword == null
                        || dotted
                        || standsAsName(keyword)
                        || (dialect.has(DialectTrait.FEW_RESERVED_WORDS) && FOREIGN_VERBS.contains(keyword))
                ? Token.WORD
                : keyword;
    }

    private boolean standsAsName(Token keyword) {
        return dialect.has(DialectTrait.KEYWORDS_AS_NAMES)
                && switch (keyword) {
                    case ORDER, GROUP, REFERENCES, CHECK, GRANT ->
                        switch (previous) {
                            case TABLE, VIEW, EXISTS, FROM, JOIN, INTO, REFERENCES -> true;
                            default ->
                                keyword == Token.REFERENCES && (previous == Token.ON || previous == Token.UPDATE);
                        };
                    case INSERT, UPDATE, DELETE -> previous == Token.PROCEDURE || previous == Token.CALL;
                    default -> false;
                };
    }

    /** An exclamation mark may also negate, so only the dot shows that {@code !schema!.orders} is a name. */
    private Token exclamationMark() {
        int close = strict
                ? -1
                : window.match(
                        dialect.has(DialectTrait.LINE_END_TERMINATORS) ? OPEN_MARKED_SCHEMA : MARKED_SCHEMA, start);
        return close < 0 ? Token.OTHER : until(close, Token.WORD);
    }

    private boolean isNameWithDigitFirst() {
        if (!dialect.has(DialectTrait.NAMES_START_WITH_DIGITS)) {
            return false;
        }
        int at = start;
        while (at < end && isDigit(window.chars[at])) {
            at++;
        }
        return at < end && !NUMBER.matcher(text()).matches();
    }

    /** Takes in what belongs to the word in some dialects; null if it is a word like any other. */
    private @Nullable Token longerName(@Nullable Token keyword) {
        if (window.charAt(end) == '-' && dialect.has(DialectTrait.HYPHENATED_NAMES)) {
            boolean ofObject = switch (previous) {
                case FROM, JOIN, TABLE, VIEW, SCHEMA, EXISTS, INTO, UPDATE, USING -> true;
                default -> false;
            };
            int close = window.match(ofObject ? HYPHENATED : HYPHENATED_BEFORE_TWO_PARTS, end);
            return close < 0 ? null : until(close, Token.WORD);
        }
        if (dialect.has(DialectTrait.COLON_PATHS)
                && previous == Token.OTHER
                && start > 0
                && window.chars[start - 1] == ':') {
            return Token.WORD;
        }
        boolean givesName = dialect.has(DialectTrait.IDENTIFIER_CLAUSE)
                && (keyword == Token.TABLE
                        ? previous == Token.FROM || previous == Token.JOIN
                        : IDENTIFIER.get(window.chars, start, end) != null);
        int close = givesName ? Math.max(window.match(GIVEN_NAME, end), window.match(NamePaths.JOINED, end)) : -1;
        return close < 0 ? null : until(close, Token.QUOTED);
    }

    /** Each digit is a token, as a server lets a word or a string follow a number without a space. */
    private Token strictWord(char first) {
        if ((first == 'e' || first == 'E')
                && window.charAt(end) == '\''
                && dialect.has(DialectTrait.ESCAPE_STRINGS)
                && !followsNonAscii()) {
            int close = TextWindow.UNCLOSED;
            int from = end + 1;
            while (from >= 0) {
                close = window.endOfEscaped(from, '\'');
                from = close == TextWindow.UNCLOSED ? -1 : matchOfAnyLength(STRING_CONTINUATION, close);
            }
            return until(close, Token.STRING);
        }
        return isDigit(first) ? Token.OTHER : word();
    }

    private Token quoted(char quote, Token kind) {
        if (window.charAt(end) == quote && window.charAt(end + 1) == quote && dialect.has(DialectTrait.TRIPLE_QUOTES)) {
            return until(window.endOfTripleQuoted(end + 2, quote), kind);
        }
        boolean escapes = (escapesInAllStrings && kind == Token.STRING)
                || dialect.has(
                        kind == Token.STRING
                                ? DialectTrait.BACKSLASH_ESCAPES
                                : DialectTrait.BACKSLASH_ESCAPES_IN_NAMES);
        return until(
                escapes && !plainBackslashes
                        ? window.endOfEscaped(end, quote)
                        : window.endOfDoubled(end, quote, window.limit),
                kind);
    }

    private Token prefixedString(int prefix) {
        end++;
        return switch (prefix) {
            case 'q' -> until(window.endOfAlternativeQuoted(end), Token.STRING);
            case 'e' -> until(window.endOfEscaped(end, '\''), Token.STRING);
            case 'r' ->
                dialect.has(DialectTrait.RAW_STRINGS)
                        ? until(window.endOfDoubled(end, '\'', window.limit), Token.STRING)
                        : quoted('\'', Token.STRING);
            default -> quoted('\'', Token.STRING);
        };
    }

    private Token lineComment() {
        return until(window.endOfLine(end), Token.COMMENT_TEXT);
    }

    private Token slash(char second) {
        if (second == '*') {
            int opened =
                    dialect.has(DialectTrait.VERSIONED_COMMENTS) ? window.match(VersionedComments.OPENER, start) : -1;
            if (opened >= 0) {
                return until(opened, Token.COMMENT_TEXT);
            }
            int close = window.endOfBlockComment(end + 1, commentsNest);
            if (close == TextWindow.UNCLOSED && commentsNest && dialect.isGeneric() && !window.hasMore()) {
                commentsNest = false;
                close = window.endOfBlockComment(end + 1, false);
            }
            return until(close, Token.COMMENT_TEXT);
        }
        if (second == '/' && dialect.has(DialectTrait.DOUBLE_SLASH_COMMENTS)) {
            boolean inUrl = !strict && start > 0 && window.chars[start - 1] == ':';
            return inUrl ? until(window.match(LOCATION, end), Token.OTHER) : lineComment();
        }
        return !strict && dialect.has(DialectTrait.SLASH_SEPARATOR) && isAloneOnLine() ? Token.SEPARATOR : Token.OTHER;
    }

    private Token colon(char second) {
        if (second == ':' || second == '=') {
            return until(end + 1, second == ':' ? Token.DOUBLE_COLON : Token.ASSIGN);
        }
        int placeholderEnd = !strict && dialect.mayHave(DialectTrait.COLON_PLACEHOLDERS) && !followsValue()
                ? window.match(COLON_PLACEHOLDER, start)
                : -1;
        return placeholderEnd < 0 ? Token.OTHER : until(placeholderEnd, Token.WORD);
    }

    private Token dollar(char second) {
        boolean tagged = dialect.has(DialectTrait.TAGGED_DOLLAR_QUOTES)
                || (dialect.isGeneric()
                        && (previous == Token.AS
                                || previous == Token.DO
                                || (previous == Token.OPEN_PAREN && isSpace(window.charAt(end + 1)))));
        int tagEnd = tagged ? window.match(DOLLAR_TAG, start) : endOfEmptyTag(second);
        return tagEnd < 0 ? word() : until(window.endOfDollarQuoted(start, tagEnd), Token.STRING);
    }

    private Token strictDollar(char second) {
        int tagEnd = !dialect.has(DialectTrait.TAGGED_DOLLAR_QUOTES)
                ? endOfEmptyTag(second)
                : followsNonAscii() ? -1 : matchOfAnyLength(STRICT_DOLLAR_TAG, start);
        return tagEnd < 0 ? Token.OTHER : until(window.endOfDollarQuoted(start, tagEnd), Token.STRING);
    }

    private int endOfEmptyTag(char second) {
        return second == '$' && dialect.has(DialectTrait.DOLLAR_QUOTES) ? end + 1 : -1;
    }

    private Token atSign() {
        if (dialect.has(DialectTrait.PARAMETERS_IN_NAMES)
                && (previous == Token.DOT || window.charAt(endOfWord(end)) == '.')) {
            return until(endOfWord(end), Token.WORD);
        }
        if (dialect.has(DialectTrait.STAGES_AND_STREAMS)) {
            return until(window.match(LOCATION, end), Token.VARIABLE);
        }
        int placeholderEnd = dialect.mayHave(DialectTrait.AT_SIGN_PLACEHOLDERS) ? window.match(PLACEHOLDER, start) : -1;
        if (placeholderEnd >= 0) {
            return until(placeholderEnd, Token.WORD);
        }
        if (dialect.has(DialectTrait.AT_SIGN_IN_NAMES)) {
            return wordOrSymbol();
        }
        boolean variable = dialect.has(DialectTrait.AT_SIGN_VARIABLES) || (dialect.isGeneric() && !followsValue());
        return variable ? until(endOfWord(window.charAt(end) == '@' ? end + 1 : end), Token.VARIABLE) : Token.AT_SIGN;
    }

    /** Any other bracket belongs to an array. */
    private boolean bracketOpensName(char second) {
        return dialect.has(DialectTrait.BRACKETED_NAMES)
                || (!strict
                        && dialect.mayHave(DialectTrait.BRACKETED_PLACEHOLDERS)
                        && !followsValue()
                        && (Character.isLetter(second) || second == '$'));
    }

    /** A name whose opening quote may as well be a symbol, which it is if no closing one follows soon. */
    private Token shortName(char closer) {
        int close = window.endOfDoubled(end, closer, Math.min(window.limit, end + TextWindow.LONGEST_NAME));
        return close == TextWindow.UNCLOSED ? Token.OTHER : until(close, Token.QUOTED);
    }

    private Token until(int position, Token found) {
        end = position == TextWindow.UNCLOSED ? window.limit : position;
        return position == TextWindow.UNCLOSED ? Token.UNCLOSED : found;
    }

    private int endOfWord(int from) {
        char[] chars = window.chars;
        int limit = window.limit;
        int at = from;
        while (at < limit) {
            char letter = chars[at];
            if (isInWord(letter) || (letter == '#' && dialect.mayHave(DialectTrait.HASH_IN_NAMES))) {
                at++;
            } else if (letter == '@' && dialect.has(DialectTrait.AT_SIGN_IN_NAMES) && isInWord(window.charAt(at + 1))) {
                at = Math.max(at + 1, window.match(PLACEHOLDER, at));
            } else if (letter == '$' && !isDelimiterAt(at)) {
                boolean opens = window.charAt(at + 1) == '(' || window.charAt(at + 1) == '{';
                at = opens ? Math.max(at + 1, window.match(PLACEHOLDER, at)) : at + 1;
            } else if ((letter == '{' || (letter == '&' && dialect.mayHave(DialectTrait.AMPERSAND_PLACEHOLDERS)))
                    && window.match(PLACEHOLDER, at) >= 0) {
                at = window.match(PLACEHOLDER, at);
            } else if ((letter == '&' || letter == '<')
                    && dialect.has(DialectTrait.CLIENT_PLACEHOLDERS)
                    && window.match(CLIENT_PLACEHOLDER, at) >= 0) {
                at = window.match(CLIENT_PLACEHOLDER, at);
            } else {
                break;
            }
        }
        return at;
    }

    private int matchOfAnyLength(Pattern pattern, int from) {
        Matcher matcher = pattern.matcher(CharBuffer.wrap(window.chars, from, window.limit - from));
        return matcher.lookingAt() ? from + matcher.end() : -1;
    }

    private boolean followsValue() {
        return start > 0 && (isInWord(window.chars[start - 1]) || ")]\"".indexOf(window.chars[start - 1]) >= 0);
    }

    /** To a server, a space from outside ASCII is a letter, and what follows it is part of that name. */
    private boolean followsNonAscii() {
        return start > 0 && window.chars[start - 1] >= 128;
    }

    private static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }

    private static boolean isInWord(char letter) {
        return letter < IN_WORD.length ? IN_WORD[letter] : !isSpace(letter);
    }

    /** Scripts that were joined have byte order marks within, and those pasted from a page have other spaces. */
    static boolean isSpace(char letter) {
        return letter <= ' ' || (letter >= '\u00A0' && (letter == '\uFEFF' || Character.isSpaceChar(letter)));
    }
}
