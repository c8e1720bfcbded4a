package io.waveplan.intake.scripts;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.CreateWords;
import io.waveplan.sql.lexer.DialectDetector;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.TextWindow;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.StatementReader;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Walks through a script. It picks out the statements that define something or change the scope, wherever they stand,
 * and skips the rest token by token: data, control flow, and the commands of the client programs.
 */
final class ScriptParser {
    /** How deep a script may lie in the strings of another, as in {@code DO $$ … EXECUTE 'CREATE …' … $$}. */
    private static final int DEEPEST_STRING = 3;

    /** As far as the string lies from the verb in {@code EXEC master.dbo.sp_executesql @statement = N'…'}. */
    private static final int STRING_REACH = 8;

    static final DialectDetector DIALECTS = new DialectDetector(
            DatabaseTypes.all().stream().map(DatabaseType::sqlDialect).toList());

    private static final Pattern CONNECT = Pattern.compile("\\\\c(?:onnect)?\\s++(\"[^\"]++\"|\\w++)(?:\\s.*+)?");
    private static final Pattern CREATES = Pattern.compile("(?i)\\s*+create\\s");

    private static final WordTable<Boolean> COMMENT = WordTable.setOf("comment");

    private static final WordTable<Boolean> SHOW = WordTable.setOf("show");
    private static final WordTable<Boolean> INDEX = WordTable.setOf("index key");
    private static final WordTable<Boolean> RENAME = WordTable.setOf("rename");
    private static final WordTable<Boolean> STRING_SETTING = WordTable.setOf("standard_conforming_strings");
    private static final Pattern SQL_MODE = Pattern.compile("(?i)(?:@@)?sql_mode");
    private static final Pattern OFF = Pattern.compile("(?i)'?(?:off|false|no|0)'?");

    private final Lexer lexer;
    private final ScriptBuilder builder;
    private final CreateWords creates;
    private final ScriptSession session;
    private final int depth;
    private NameScope scope;
    private boolean atStart = true;
    private boolean inSet;
    private boolean inAssignment;
    private boolean rowsFollow;
    private boolean runsString;
    private boolean sawBlock;
    private int stringReach;

    /** Null outside an assignment to {@code sql_mode}. */
    private @Nullable StringBuilder sqlMode;

    private ScriptParser(Lexer lexer, ScriptBuilder builder, NameScope scope, int depth) {
        this.lexer = lexer;
        this.builder = builder;
        this.session = new ScriptSession(lexer);
        this.creates = lexer.findCreates();
        this.scope = scope;
        this.depth = depth;
    }

    /** Reads a script, and tells the listener of each definition as it is found. */
    static ParsedScript parse(
            String file, TextWindow window, SqlDialect dialect, Executor workers, Consumer<ScriptCreate> listener) {
        ScriptBuilder builder = new ScriptBuilder(new ParsedScript(file, dialect), workers, listener);
        new ScriptParser(Lexer.lenient(window, dialect), builder, NameScope.DEFAULT, 0).run();
        return builder.finish();
    }

    /** Reads a script on this thread alone, in the dialect that it shows by itself. */
    static ParsedScript parse(String file, TextWindow window) {
        return parse(file, window, dialectOf(window), Runnable::run, created -> {});
    }

    static SqlDialect dialectOf(TextWindow window) {
        return DIALECTS.detect(window);
    }

    private void run() {
        lexer.next();
        while (lexer.token() != Token.END_OF_TEXT && !lexer.isInUndoSection()) {
            builder.counts.passedOver(creates, lexer.offset());
            lexer.anchor();
            if (readStatement()) {
                atStart = true;
                inSet = false;
                stringReach = 0;
            } else {
                skipToken();
                lexer.next();
            }
        }
        builder.counts.passedOver(creates, lexer.offset());
        for (; lexer.token() != Token.END_OF_TEXT; lexer.next()) {
            lexer.anchor();
            builder.counts.undone(creates, lexer.endOffset());
        }
        builder.counts.undone(creates, Long.MAX_VALUE);
    }

    /** Reads the statement that starts here, if it matters. */
    private boolean readStatement() {
        NameScope chosen = atStart ? session.read(scope) : null;
        if (chosen != null) {
            scope = chosen;
            return true;
        }
        boolean ofSession = lexer.token() == Token.USE || (lexer.token() == Token.SET && atStart);
        if (ofSession
                && (atStart || lexer.isFirstOnLine() || lexer.previous() == Token.BEGIN)
                && SessionCommands.starts(lexer)) {
            scope = session.fillIn(SessionCommands.read(lexer, scope));
            return true;
        }
        switch (lexer.token()) {
            case CREATE, ALTER, REPLACE, DROP, CT, CV, CM -> {
                boolean abbreviated =
                        (lexer.token() == Token.CT || lexer.token() == Token.CV || lexer.token() == Token.CM)
                                && atStart
                                && lexer.dialect().mayHave(DialectTrait.ABBREVIATED_KEYWORDS)
                                && lexer.peek().isName();
                if (!abbreviated && !StatementReader.startsDefinition(lexer)) {
                    return false;
                }
                int line = lexer.line();
                Tokens statement = read();
                builder.counts.statement(creates, statement, line, lexer.offset());
                builder.add(statement, line, scope);
                scope = SessionCommands.after(statement, scope);
                if (statement.is(0, Token.CREATE)
                        && statement.is(statement.size() - 1, Token.JAVA)
                        && lexer.text().equalsIgnoreCase("source")) {
                    // Java's quotes and comments aren't those of SQL.
                    lexer.skipLinesTo("/");
                    lexer.next();
                }
            }
            case SEARCH_PATH, CURRENT_SCHEMA, SCHEMA -> {
                if (!setsPath()) {
                    return false;
                }
                scope = scope.withPathAt(StatementReader.read(lexer), 1);
            }
            case USE, DATABASE -> {
                boolean use = lexer.token() == Token.USE;
                boolean isHint = (!atStart && lexer.isFollowedBy(INDEX))
                        || lexer.previous() == Token.OPEN_PAREN
                        || lexer.previous() == Token.COMMA;
                if (!(use ? lexer.dialect().mayHave(DialectTrait.USE_STATEMENT) && !isHint : atStart)
                        || !lexer.peek().isName()) {
                    return false;
                }
                lexer.next();
                boolean database = use && !lexer.dialect().has(DialectTrait.DATABASES_ARE_SCHEMAS);
                scope = database ? new NameScope(lexer.text(), List.of()) : new NameScope("", List.of(lexer.text()));
                lexer.next();
            }
            case SELECT, WITH -> {
                if (!maySelectInto()) {
                    return false;
                }
                int line = lexer.line();
                builder.add(StatementReader.readSelectInto(lexer), line, scope);
            }
            default -> {
                boolean flow = lexer.token() == Token.APPLY && lexer.isFollowedBy(List.of("changes", "into"));
                if (!flow && !startsComment() && !startsRename()) {
                    return false;
                }
                int line = lexer.line();
                builder.add(read(), line, scope);
            }
        }
        return true;
    }

    private Tokens read() {
        Tokens statement = session.fillIn(StatementReader.read(lexer));
        return lexer.hasEscapesInAllStrings() ? statement.withEscapeStrings() : statement;
    }

    /** Within a block, most dialects select into variables. */
    private boolean maySelectInto() {
        SqlDialect dialect = lexer.dialect();
        Token previous = lexer.previous();
        boolean starts = previous == Token.SEMICOLON || previous == Token.SEPARATOR;
        if (dialect.has(DialectTrait.SELECT_INTO_CREATES_TABLE)) {
            boolean continues = lexer.token() == Token.WITH
                    || previous == Token.OPEN_PAREN
                    || previous == Token.UNION
                    || previous == Token.ALL;
            return (starts || !continues) && lexer.peek() != Token.VARIABLE;
        }
        return atStart
                && depth == 0
                && (dialect.has(DialectTrait.SELECT_INTO_CREATES_TABLE_IN_SCRIPTS)
                        || (dialect.isGeneric() && !sawBlock));
    }

    private boolean startsRename() {
        if (lexer.token() != Token.WORD && lexer.token() != Token.QUOTED) {
            return false;
        }
        Token previous = lexer.previous();
        boolean mayStart = atStart || previous == Token.BEGIN || previous == Token.THEN;
        return (mayStart && lexer.lookUp(RENAME) != null)
                || ((mayStart || stringReach > 0) && Renaming.isProcedure(lexer.text()));
    }

    private void readStringSetting() {
        if (lexer.previous() == Token.SET) {
            lexer.next();
            lexer.next();
        }
        lexer.setEscapesInAllStrings(OFF.matcher(lexer.text()).matches());
    }

    private boolean startsComment() {
        return atStart
                && lexer.dialect().mayHave(DialectTrait.SETTINGS_IN_DEFINITIONS)
                && lexer.lookUp(COMMENT) != null
                && lexer.peek() == Token.ON;
    }

    /** {@code ALTER ROLE … SET search_path} is for later sessions, so its SET doesn't start the statement. */
    private boolean setsPath() {
        return switch (lexer.token()) {
            case CURRENT_SCHEMA -> lexer.previous() == Token.SET;
            case SCHEMA -> inSet && lexer.peek() == Token.STRING;
            default -> inSet;
        };
    }

    /** The modes are those that the strings of the assignment name, so a variable brings the usual ones back. */
    private void followSqlMode(Token token) {
        if (sqlMode != null && (token == Token.SEMICOLON || token == Token.SEPARATOR)) {
            lexer.setSqlMode(sqlMode.toString());
            sqlMode = null;
        } else if (sqlMode != null && (token == Token.STRING || token.isWord() || token == Token.QUOTED)) {
            sqlMode.append(',').append(StringUtils.strip(lexer.text(), "'\""));
        } else if (inSet
                && (token == Token.WORD || token == Token.VARIABLE)
                && SQL_MODE.matcher(lexer.text()).matches()
                && lexer.peek() == Token.EQUALS) {
            sqlMode = new StringBuilder();
        }
    }

    private void skipToken() {
        Token token = lexer.token();
        if (lexer.dialect().has(DialectTrait.SQL_MODES)) {
            followSqlMode(token);
        }
        if (lexer.isFirstOnLine() && isClientCommand(token)) {
            lexer.takeLine();
            Matcher connect = CONNECT.matcher(lexer.text());
            scope = connect.matches() ? new NameScope(connect.group(1), List.of()) : scope;
            atStart = true;
            return;
        }
        switch (token) {
            case SET, RESET -> inSet = atStart;
            case SEMICOLON, SEPARATOR -> endStatement();
            case STDIN -> rowsFollow |= lexer.previous() == Token.FROM;
            case EXEC, EXECUTE, DO -> expectScript(token);
            case BEGIN, DECLARE -> sawBlock = true;
            case WORD, QUOTED -> {
                if (inSet
                        && lexer.dialect().mayHave(DialectTrait.ESCAPE_STRINGS_BY_SETTING)
                        && lexer.lookUp(STRING_SETTING) != null) {
                    readStringSetting();
                } else if (atStart && lexer.lookUp(SHOW) != null && lexer.peek() == Token.CREATE) {
                    // SHOW CREATE TABLE creates nothing.
                    lexer.next();
                } else if (stringReach > 0 && Identifiers.key(lexer.text()).equals("sp_executesql")) {
                    runsString = true;
                }
            }
            case STRING -> readString();
            case UNCLOSED -> builder.script.cannotRead(lexer.line(), ScriptBuilder.NEVER_CLOSED);
            default -> {}
        }
        stringReach = Math.max(0, stringReach - 1);
        inAssignment = token == Token.VARIABLE
                || (inAssignment && token != Token.STRING && token != Token.SEMICOLON && !token.isReserved());
        atStart = token == Token.SEMICOLON || token == Token.SEPARATOR;
    }

    private void endStatement() {
        int line = rowsFollow ? lexer.line() : 0;
        if (rowsFollow && !lexer.skipLinesTo("\\.")) {
            builder.script.cannotRead(line, "the rows of a COPY never end");
        }
        rowsFollow = false;
        inSet = false;
        stringReach = 0;
    }

    private void expectScript(Token verb) {
        Token next = lexer.peek();
        stringReach = STRING_REACH + 1;
        runsString = next == Token.STRING
                || next == Token.OPEN_PAREN
                || next == Token.IMMEDIATE
                || (verb == Token.DO && next == Token.LANGUAGE);
    }

    /** A string that is run is a script. One that is added to, or kept in a variable, may be the start of a definition. */
    private void readString() {
        boolean assigned = lexer.previous() == Token.ASSIGN || (lexer.previous() == Token.EQUALS && inAssignment);
        if ((stringReach > 0 || assigned) && depth < DEEPEST_STRING) {
            int line = lexer.line();
            String text = lexer.stringValue();
            if (stringReach > 0 && runsString && !lexer.isFollowedByAny("+|")) {
                creates.discardBefore(lexer.endOffset());
                new ScriptParser(Lexer.lenient(TextWindow.of(text, line), lexer.dialect()), builder, scope, depth + 1)
                        .run();
            } else if (CREATES.matcher(text).lookingAt()) {
                Tokens start = Tokens.of(text, lexer.dialect());
                builder.counts.statement(creates, start, line, lexer.endOffset());
                builder.addPartialCreate(start, line, scope);
            }
        }
        stringReach = 0;
    }

    private boolean isClientCommand(Token token) {
        boolean sqlPlus = lexer.dialect().has(DialectTrait.SQL_PLUS_COMMANDS);
        return switch (token) {
            case DOT -> atStart;
            case OTHER -> lexer.charAt(0) == '\\' || (atStart && ":!*".indexOf(lexer.charAt(0)) >= 0);
            case AT_SIGN -> atStart;
            case PROMPT, REM -> sqlPlus && lexer.previous() != Token.COMMA && lexer.previous() != Token.OPEN_PAREN;
            default -> sqlPlus && atStart && lexer.lookUp(StatementReader.SQL_PLUS_VERBS) != null;
        };
    }
}
