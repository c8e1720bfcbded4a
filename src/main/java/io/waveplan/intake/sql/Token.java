package io.waveplan.intake.sql;

/** The kinds of token: symbols, and the keywords that the scanner acts on. The order of the four groups matters. */
enum Token {
    END_OF_TEXT,
    /** {@code GO}, or a slash, on a line of its own. */
    SEPARATOR,
    COMMENT_TEXT,
    /** A quote or comment that runs to the end of the text. */
    UNCLOSED,
    STRING,
    VARIABLE,
    OPEN_PAREN,
    CLOSE_PAREN,
    COMMA,
    DOT,
    SEMICOLON,
    EQUALS,
    PERCENT,
    DOUBLE_COLON,
    ASSIGN,
    AT_SIGN,
    /** {@code $THEN}, {@code $ELSE} or {@code $END} of PL/SQL's conditional compilation. */
    DIRECTIVE,
    OTHER,

    // Keywords that never start a name.
    ALL,
    ALTER,
    AND,
    AS,
    BEGIN,
    CASE,
    CHECK,
    CONSTRAINT,
    CREATE,
    CROSS,
    DECLARE,
    DEFAULT,
    DELETE,
    DISTINCT,
    DROP,
    ELSE,
    END,
    EXCEPT,
    EXEC,
    EXECUTE,
    FETCH,
    FOR,
    FOREIGN,
    FROM,
    GRANT,
    GROUP,
    HAVING,
    IF,
    IN,
    INNER,
    INSERT,
    INTERSECT,
    INTO,
    IS,
    JOIN,
    LIKE,
    NOT,
    NULL,
    OF,
    ON,
    OR,
    ORDER,
    PRIMARY,
    REFERENCES,
    REVOKE,
    SELECT,
    SET,
    TABLE,
    THEN,
    TO,
    UNION,
    UNIQUE,
    UPDATE,
    USING,
    VALUES,
    WHEN,
    WHERE,
    WHILE,
    WITH,

    // Keywords that may be a name, but not an alias without AS or a variable that is being declared.
    APPLY,
    BULK,
    CALL,
    CLOSE,
    COMMIT,
    CONNECT,
    CONTINUE,
    CURSOR,
    DEALLOCATE,
    DENY,
    DO,
    EXIT,
    FULL,
    FUNCTION,
    GOTO,
    INDEX,
    LEFT,
    LIMIT,
    LISTEN,
    LOCK,
    LOOP,
    MERGE,
    MINUS,
    NOTIFY,
    OFFSET,
    OPEN,
    OPTION,
    OUTER,
    OUTPUT,
    PERFORM,
    PRAGMA,
    PREPARE,
    PRINT,
    PROCEDURE,
    QUALIFY,
    RAISE,
    RAISERROR,
    RETURN,
    RETURNING,
    RETURNS,
    RIGHT,
    ROLLBACK,
    SAVEPOINT,
    START,
    TRUNCATE,
    USE,
    WINDOW,

    // Names, and keywords that may be any name.
    WORD,
    QUOTED,
    ADD,
    AFTER,
    AGGREGATE,
    ATTACH,
    AUDIT,
    BEFORE,
    BODY,
    CAST,
    CM,
    COLLECT,
    COLUMN,
    CONSTANT,
    COPY,
    CT,
    CURRENT_SCHEMA,
    CV,
    DATABASE,
    DEL,
    DOMAIN,
    EXISTS,
    EXTERNAL,
    GLOBAL,
    HISTORY_TABLE,
    IMMEDIATE,
    INHERIT,
    INHERITS,
    INOUT,
    INS,
    LANGUAGE,
    LATERAL,
    MACRO,
    MATERIALIZED,
    NEXT,
    NOCOPY,
    OBJECT,
    ONLY,
    OUT,
    PACKAGE,
    PARTITION,
    PROC,
    PROMPT,
    RECORD,
    RECURSIVE,
    REF,
    REFRESH,
    REM,
    REPLACE,
    RESET,
    SCHEMA,
    SEARCH_PATH,
    SEL,
    SEQUENCE,
    SETOF,
    STDIN,
    SUBTYPE,
    SYNONYM,
    TEMPORARY,
    TOP,
    TRANSACTION,
    TRIGGER,
    TYPE,
    UNDER,
    UPD,
    VALUE,
    VARIADIC,
    VIEW,
    WRAPPED;

    static final Words<Token> KEYWORDS = keywords();

    boolean isWord() {
        return compareTo(ALL) >= 0;
    }

    boolean isReserved() {
        return isWord() && !isName();
    }

    boolean isName() {
        return compareTo(APPLY) >= 0;
    }

    boolean isPlainName() {
        return compareTo(WORD) >= 0;
    }

    private static Words<Token> keywords() {
        Words<Token> words = new Words<>();
        for (Token token : values()) {
            if (token.isWord() && token != WORD && token != QUOTED) {
                words.put(token, token.name());
            }
        }
        return words.put(TEMPORARY, "temp volatile")
                .put(CAST, "try_cast treat")
                .put(TRANSACTION, "tran")
                .put(REM, "remark")
                .put(DIRECTIVE, "$then $else $end");
    }
}
