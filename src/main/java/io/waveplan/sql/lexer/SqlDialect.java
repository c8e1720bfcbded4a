package io.waveplan.sql.lexer;

import io.waveplan.estate.Name;
import io.waveplan.sql.names.Identifiers;
import java.util.Locale;

/** A kind of SQL. It decides how text is quoted, where a routine ends, and what a bare name can be. */
public enum SqlDialect {
    TSQL,
    PLSQL,
    TERADATA,
    POSTGRESQL,
    /** Text with no mark of any of the others, such as a plain view. */
    COMMON;

    /** Whether text of this dialect may use what is particular to the other. */
    public boolean mayBe(SqlDialect other) {
        return this == other || this == COMMON;
    }

    /** The form that all spellings of one identifier share. {@code "EMP"} is {@code emp} to Oracle, but not {@code "Emp"}. */
    public String identity(String part) {
        String bare = Identifiers.unquote(part);
        boolean lower = mayBe(POSTGRESQL) && bare.equals(bare.toLowerCase(Locale.ROOT));
        boolean upper = mayBe(PLSQL) && bare.equals(bare.toUpperCase(Locale.ROOT));
        boolean folds = !part.startsWith("\"") || this == TSQL || this == TERADATA || lower || upper;
        return folds ? Name.foldCase(bare) : part;
    }
}
