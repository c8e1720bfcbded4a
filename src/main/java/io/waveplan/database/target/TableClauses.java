package io.waveplan.database.target;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.DdlHeader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How many clauses of each kind a table's SQL has. It tells what another program's conversion has left out. */
public record TableClauses(Map<LossKind, Integer> counts) {
    /** One clause may stand for several of these, as when a collation moves from the columns to the table. */
    private static final Set<LossKind> UNCOUNTED = Set.of(LossKind.COLLATION, LossKind.PARTITIONING, LossKind.COMMENT);

    private static final WordTable<Boolean> BEFORE_OTHER_DEFAULT =
            WordTable.setOf("by buffer_pool flash_cache cell_flash_cache");
    private static final WordTable<Boolean> AFTER_OTHER_DEFAULT =
            WordTable.setOf("null charset character collate collation mergeblockratio");
    private static final WordTable<Boolean> COUNTERS =
            WordTable.setOf("identity autoincrement auto_increment serial bigserial smallserial");

    /** Reads the CREATE TABLE, ALTER TABLE and COMMENT statements of a text. */
    public static TableClauses of(String sql, SqlDialect dialect) {
        Tokens tokens = Tokens.of(sql, dialect);
        Map<LossKind, Integer> counts = new EnumMap<>(LossKind.class);
        boolean inTable = false;
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.is(at, Token.CREATE)) {
                inTable = tokens.is(DdlHeader.kindPosition(tokens, at), Token.TABLE);
            } else if (tokens.isAny(at, Token.SEMICOLON, Token.SEPARATOR)) {
                inTable = false;
            }
            inTable |= tokens.isPhrase(at, "alter", "table") || tokens.isPhrase(at, "comment", "on");
            LossKind kind = inTable ? clauseAt(tokens, at) : null;
            if (kind != null) {
                counts.merge(kind, 1, Integer::sum);
            }
        }
        return new TableClauses(counts);
    }

    public boolean has(LossKind kind) {
        return counts.containsKey(kind);
    }

    /** Whether it is certain to have nothing of a kind. A primary key implies NOT NULL, and an identity a default. */
    public boolean lacks(LossKind kind) {
        return !has(kind)
                && switch (kind) {
                    case NOT_NULL -> !has(LossKind.KEY);
                    case DEFAULT -> !has(LossKind.IDENTITY);
                    case IDENTITY -> !has(LossKind.DEFAULT);
                    case CHECK, KEY, COLLATION, COMMENT, PARTITIONING -> true;
                    default -> false;
                };
    }

    /** What this has more of than its conversion. */
    public List<Loss> lostIn(TableClauses converted) {
        List<Loss> losses = new ArrayList<>();
        counts.forEach((kind, count) -> {
            int kept = converted.counts.getOrDefault(kind, 0);
            if (kept < (UNCOUNTED.contains(kind) ? 1 : count)) {
                losses.add(new Loss(
                        kind,
                        "%s: the source's SQL has %d, and the converted SQL %d.".formatted(kind.title(), count, kept)));
            }
        });
        return losses;
    }

    private static @Nullable LossKind clauseAt(Tokens tokens, int at) {
        boolean startsColumn = tokens.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA, Token.DOT, Token.TABLE, Token.ADD);
        if (tokens.is(at, Token.CHECK) && tokens.isAny(at + 1, Token.OPEN_PAREN, Token.NOT)) {
            return LossKind.CHECK;
        } else if (tokens.is(at, Token.DEFAULT)) {
            boolean other = tokens.isIn(at - 1, BEFORE_OTHER_DEFAULT)
                    || tokens.isIn(at + 1, AFTER_OTHER_DEFAULT)
                    || tokens.isAny(at - 2, Token.DELETE, Token.UPDATE);
            return other ? null : LossKind.DEFAULT;
        } else if (tokens.isPhrase(at, "not", "null") && !tokens.is(at - 1, Token.IS)) {
            return LossKind.NOT_NULL;
        } else if (tokens.isPhrase(at, "primary", "key") || tokens.isAny(at, Token.UNIQUE, Token.REFERENCES)) {
            return LossKind.KEY;
        } else if (tokens.isPhrase(at, "partition", "by")) {
            return LossKind.PARTITIONING;
        } else if (tokens.is(at, "collate")) {
            return LossKind.COLLATION;
        } else if (tokens.is(at, "comment") && tokens.isAny(at + 1, Token.ON, Token.STRING, Token.EQUALS)) {
            return LossKind.COMMENT;
        }
        return tokens.isIn(at, COUNTERS) && !startsColumn && !tokens.is(at + 1, Token.EQUALS)
                ? LossKind.IDENTITY
                : null;
    }
}
