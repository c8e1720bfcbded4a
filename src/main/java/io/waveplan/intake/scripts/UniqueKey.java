package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.intake.scripts.ParsedScript.ObjectKey;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The columns of a table that a unique index covers, or that a foreign key refers to. Such a foreign key can't be added
 * before the index is there.
 */
record UniqueKey(Name table, Set<String> columns) {
    UniqueKey inDatabase(String database) {
        return new UniqueKey(ObjectKey.inDatabase(database, table), columns);
    }

    /** The key of a unique index. One with a WHERE can't carry a foreign key. */
    static List<UniqueKey> ofIndex(Tokens statement, DdlHeader header, QualifiedName table, NameScope scope) {
        int open = statement.find(table.end(), Token.OPEN_PAREN);
        boolean carries = header.kind() == ObjectKind.INDEX
                && statement.is(1, Token.UNIQUE)
                && !statement.is(statement.find(open, Token.WHERE), Token.WHERE);
        return carries ? List.of(at(statement, table, open, scope)) : List.of();
    }

    /** The keys that a table's foreign keys name, if the dialect lets them rest on an index. */
    static List<UniqueKey> referencedBy(Tokens statement, NameScope scope) {
        if (!statement.dialect().mayHave(DialectTrait.FOREIGN_KEYS_ON_UNIQUE_INDEXES)) {
            return List.of();
        }
        List<UniqueKey> keys = new ArrayList<>(0);
        for (int at = 0; at < statement.size(); at++) {
            if (statement.is(at, Token.REFERENCES) && statement.isName(at + 1)) {
                QualifiedName table = QualifiedName.at(statement, at + 1);
                if (statement.is(table.end(), Token.OPEN_PAREN)) {
                    keys.add(at(statement, table, table.end(), scope));
                }
                at = statement.skipParentheses(table.end()) - 1;
            }
        }
        return keys;
    }

    private static UniqueKey at(Tokens statement, QualifiedName table, int open, NameScope scope) {
        Set<String> columns = new TreeSet<>();
        for (int at = open + 1; at < statement.after(open) - 1; at = statement.after(at)) {
            if (statement.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA)) {
                columns.add(Identifiers.key(statement.text(at)));
            }
        }
        return new UniqueKey(ObjectKey.tableName(table, scope, statement.dialect()), columns);
    }
}
