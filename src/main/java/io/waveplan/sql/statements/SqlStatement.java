package io.waveplan.sql.statements;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.lexer.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * One statement for a server.
 *
 * @param closed false if a quote, comment, parenthesis or block in it has no end
 * @param creates null unless it creates a lasting object of a type that is planned
 */
public record SqlStatement(
        Tokens tokens, boolean closed, @Nullable CreatedObject creates) {
    /**
     * What a CREATE makes.
     *
     * @param name with the quotes that the statement gives it
     * @param table that of an index or trigger
     * @param strictSql the statement without OR REPLACE and IF NOT EXISTS, which fails if the object is there
     */
    public record CreatedObject(
            ObjectType type, Name name, @Nullable Name table, String strictSql) {}

    public String sql() {
        return tokens.sql();
    }
}
