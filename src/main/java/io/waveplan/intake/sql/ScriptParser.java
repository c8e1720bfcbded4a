package io.waveplan.intake.sql;

import io.waveplan.intake.names.Spelling;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Walks through a script. It picks out the statements that define something or change the scope, wherever they stand,
 * and passes over the rest token by token: data, control flow, and the commands of the client programs.
 */
final class ScriptParser {
    /** How deep a script may lie in the strings of another, as in {@code DO $$ … EXECUTE 'CREATE …' … $$}. */
    private static final int DEEPEST_STRING = 3;

    /** As far as the string lies from the verb in {@code EXEC master.dbo.sp_executesql @statement = N'…'}. */
    private static final int STRING_REACH = 8;

    static final Words<Boolean> SQL_PLUS = Words.setOf(
            "prompt pro rem remark spool set show whenever define def undefine column col accept connect conn host ttitle btitle pause");
    private static final Pattern CONNECT = Pattern.compile("\\\\c(?:onnect)?\\s++(\"[^\"]++\"|\\w++)(?:\\s.*+)?");
    private static final Pattern CREATES = Pattern.compile("(?i)\\s*+create\\s");

    private final Lexer lexer;
    private final Definitions definitions;
    private final int depth;
    private Scope scope;
    private boolean atStart = true;
    private boolean inSet;
    private boolean inAssignment;
    private boolean rowsFollow;
    private boolean runsString;
    private int stringReach;

    private ScriptParser(Lexer lexer, Definitions definitions, Scope scope, int depth) {
        this.lexer = lexer;
        this.definitions = definitions;
        this.scope = scope;
        this.depth = depth;
    }

    /** Reads a script, and tells the listener of each definition as it is found. */
    static Script parse(String file, Source source, Executor workers, Consumer<Script.Created> listener) {
        Definitions definitions = new Definitions(new Script(file), workers, listener);
        new ScriptParser(new Lexer(source, DialectMarks.recognise(source)), definitions, Scope.DEFAULT, 0).run();
        return definitions.finish();
    }

    /** Reads a script on this thread alone. */
    static Script parse(String file, Source source) {
        return parse(file, source, Runnable::run, created -> {});
    }

    private void run() {
        lexer.next();
        while (lexer.token() != Token.END_OF_TEXT && !lexer.isInUndoSection()) {
            lexer.anchor();
            if (readStatement()) {
                atStart = true;
                inSet = false;
                stringReach = 0;
            } else {
                passOver();
                lexer.next();
            }
        }
    }

    /** Reads the statement that starts here, if it matters. */
    private boolean readStatement() {
        switch (lexer.token()) {
            case CREATE, ALTER, REPLACE, DROP, CT, CV, CM -> {
                boolean abbreviated =
                        (lexer.token() == Token.CT || lexer.token() == Token.CV || lexer.token() == Token.CM)
                                && atStart
                                && lexer.dialect.mayBe(Dialect.TERADATA)
                                && lexer.peek().isName();
                if (!abbreviated && !StatementReader.startsDefinition(lexer)) {
                    return false;
                }
                int line = lexer.line();
                Tokens statement = StatementReader.read(lexer);
                definitions.add(statement, line, scope);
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
                boolean database = lexer.token() == Token.USE;
                boolean isHint = lexer.previous() == Token.OPEN_PAREN || lexer.previous() == Token.COMMA;
                if (!(database ? lexer.dialect.mayBe(Dialect.TSQL) && !isHint : atStart)
                        || !lexer.peek().isName()) {
                    return false;
                }
                lexer.next();
                scope = database ? new Scope(lexer.text(), List.of()) : new Scope("", List.of(lexer.text()));
                lexer.next();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** {@code ALTER ROLE … SET search_path} is for later sessions, so its SET doesn't start the statement. */
    private boolean setsPath() {
        return switch (lexer.token()) {
            case CURRENT_SCHEMA -> lexer.previous() == Token.SET;
            case SCHEMA -> inSet && lexer.peek() == Token.STRING;
            default -> inSet;
        };
    }

    private void passOver() {
        Token token = lexer.token();
        if (lexer.isFirstOnLine() && isClientCommand(token)) {
            lexer.takeLine();
            Matcher connect = CONNECT.matcher(lexer.text());
            scope = connect.matches() ? new Scope(connect.group(1), List.of()) : scope;
            atStart = true;
            return;
        }
        switch (token) {
            case SET, RESET -> inSet = atStart;
            case SEMICOLON, SEPARATOR -> endStatement();
            case STDIN -> rowsFollow |= lexer.previous() == Token.FROM;
            case EXEC, EXECUTE, DO -> expectScript(token);
            case WORD, QUOTED -> {
                if (stringReach > 0 && Spelling.key(lexer.text()).equals("sp_executesql")) {
                    runsString = true;
                }
            }
            case STRING -> readString();
            case UNCLOSED -> definitions.script.cannotRead(lexer.line(), Definitions.NEVER_CLOSED);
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
            definitions.script.cannotRead(line, "the rows of a COPY never end");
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
            String text = Quotes.content(lexer.text());
            if (stringReach > 0 && runsString && !lexer.isFollowedByAny("+|")) {
                new ScriptParser(new Lexer(Source.of(text, line), lexer.dialect), definitions, scope, depth + 1).run();
            } else if (CREATES.matcher(text).lookingAt()) {
                definitions.addStart(Tokens.of(text, lexer.dialect), line, scope);
            }
        }
        stringReach = 0;
    }

    private boolean isClientCommand(Token token) {
        boolean oracle = lexer.dialect == Dialect.PLSQL;
        return switch (token) {
            case DOT -> atStart;
            case OTHER -> lexer.letter(0) == '\\' || (atStart && ":!*".indexOf(lexer.letter(0)) >= 0);
            case AT_SIGN -> atStart;
            case PROMPT, REM -> oracle && lexer.previous() != Token.COMMA && lexer.previous() != Token.OPEN_PAREN;
            default -> oracle && atStart && lexer.lookUp(SQL_PLUS) != null;
        };
    }
}
