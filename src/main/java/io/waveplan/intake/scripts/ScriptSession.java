package io.waveplan.intake.scripts;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.QualifiedName;
import io.waveplan.sql.statements.StatementReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the commands that set a session's special registers and substitution variables. */
final class ScriptSession {
    private static final WordTable<Boolean> UNQUOTED = WordTable.setOf("set add dfs source");
    private static final WordTable<Boolean> REGISTERS =
            WordTable.setOf("current schema current_schema path current_path function");
    /** The registers that stand for the user, and the schemas of what is built in. */
    private static final WordTable<Boolean> NO_SCHEMAS =
            WordTable.setOf("user session_user system_user current_user system sysibm sysfun sysproc sysibmadm");

    private static final Pattern SET_CATALOG = Pattern.compile("(?i)set\\s++catalog\\b\\s*+([^\\s=.]*+)");
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?i)set\\s++(?:hivevar:|hiveconf:|var:)?([\\w.-]++)\\s*+=\\s*+(.*+)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(?:hivevar:|hiveconf:|var:)?([\\w.-]{1,128}+)}");
    /** Only what can be part of a name is filled in, and the limit keeps values that repeat each other from growing. */
    private static final Pattern NAME_PART = Pattern.compile("[\\w.${}:]{1,256}");

    /** A path has at most 2,048 bytes. */
    private static final int LONGEST_PATH = 512;

    private final Lexer lexer;
    private final Map<String, String> variables = new HashMap<>();

    ScriptSession(Lexer lexer) {
        this.lexer = lexer;
    }

    /** Reads the command that starts at the lexer's token, and gives the scope after it; null if none starts there. */
    @Nullable
    NameScope read(NameScope scope) {
        if (lexer.dialect().has(DialectTrait.UNQUOTED_COMMANDS) && lexer.lookUp(UNQUOTED) != null) {
            lexer.takeUnquotedText();
            String command = lexer.text().strip();
            assign(command);
            lexer.next();
            Matcher catalog = SET_CATALOG.matcher(command);
            String name =
                    !catalog.matches() ? "" : lexer.token() == Token.STRING ? lexer.stringValue() : catalog.group(1);
            return name.isEmpty() ? scope : fillIn(new NameScope(name, List.of()));
        }
        if (!lexer.dialect().has(DialectTrait.SPECIAL_REGISTERS)) {
            return null;
        }
        if (lexer.token() == Token.CONNECT && lexer.peek() == Token.TO) {
            lexer.next();
            NameScope connected = lexer.next().isName() ? new NameScope(lexer.text(), List.of()) : scope;
            if (lexer.token().isWord()) {
                lexer.takeUnquotedText();
                lexer.next();
            }
            return connected;
        }
        return lexer.token() == Token.SET && lexer.isFollowedBy(REGISTERS)
                ? setRegister(StatementReader.read(lexer), scope)
                : null;
    }

    /** The statement with the values that the script has given to its variables. */
    Tokens fillIn(Tokens statement) {
        if (variables.isEmpty()) {
            return statement;
        }
        String sql = statement.sql();
        String filled = fillIn(sql);
        return filled.equals(sql) ? statement : Tokens.of(filled, statement.dialect());
    }

    NameScope fillIn(NameScope scope) {
        return variables.isEmpty()
                ? scope
                : new NameScope(
                        fillIn(scope.database()),
                        scope.searchPath().stream().map(this::fillIn).toList());
    }

    private String fillIn(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(variables.getOrDefault(found.group(1), found.group())));
    }

    private void assign(String command) {
        Matcher assignment = ASSIGNMENT.matcher(command);
        if (assignment.matches()) {
            String value = fillIn(assignment.group(2));
            variables.compute(
                    assignment.group(1), (name, old) -> NAME_PART.matcher(value).matches() ? value : null);
        }
    }

    private static NameScope setRegister(Tokens statement, NameScope scope) {
        int register = statement.skip(statement.skipPhrase(1, "current"), Token.FUNCTION);
        boolean ofPath = statement.is(register, "path") || statement.is(register, "current_path");
        if (!ofPath
                && !statement.isAny(register, Token.SCHEMA, Token.CURRENT_SCHEMA)
                && !statement.is(register, "sqlid")) {
            return scope;
        }
        List<String> schemas = new ArrayList<>();
        for (int at = statement.skip(register + 1, Token.EQUALS);
                at < statement.size();
                at = statement.find(at, Token.COMMA) + 1) {
            if (statement.is(at, Token.STRING)) {
                schemas.add(statement.stringValue(at).strip());
            } else if (statement.is(at, "current") || statement.is(at, "current_path")) {
                schemas.addAll(ofPath ? scope.routinePath() : scope.searchPath());
            } else if (statement.isName(at) && !statement.isIn(at, NO_SCHEMAS)) {
                schemas.add(QualifiedName.at(statement, at).parts().get(0));
            }
        }
        List<String> distinct = schemas.stream().distinct().limit(LONGEST_PATH).toList();
        return ofPath
                ? new NameScope(scope.database(), scope.searchPath(), distinct)
                : new NameScope(scope.database(), distinct, scope.routinePath());
    }
}
