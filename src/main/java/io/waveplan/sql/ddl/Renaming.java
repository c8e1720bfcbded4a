package io.waveplan.sql.ddl;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change of an object's name or schema, in the words of any dialect.
 *
 * @param kind null if the statement doesn't say
 * @param to the parts that it leaves out stay as they are
 * @param swaps whether the object that is called {@code to} gets the other name in return
 * @param sql a statement that makes this change alone
 */
public record Renaming(@Nullable ObjectKind kind, QualifiedName from, Name to, boolean swaps, String sql) {
    /** The changes that the statement at a position makes; none if it is of another kind, or renames a column. */
    public static List<Renaming> at(Tokens tokens, int start) {
        if (tokens.is(start, "rename")) {
            return ofRename(tokens, start);
        }
        Renaming renaming = tokens.is(start, Token.ALTER) ? ofAlter(tokens, start) : ofProcedure(tokens, start);
        return renaming == null ? List.of() : List.of(renaming);
    }

    /** The name that an object is left with by its text, in which each statement ends with a semicolon. */
    public static Name lastName(Name first, Tokens text) {
        Name name = first;
        for (int end = text.find(0, Token.SEMICOLON); end < text.size(); end = text.find(end + 1, Token.SEMICOLON)) {
            for (Renaming renaming : at(text, text.skip(end + 1, Token.EXEC))) {
                name = renaming.from.lastKey().equals(Identifiers.key(name.simple())) ? renaming.applyTo(name) : name;
            }
        }
        return name;
    }

    /** Whether the word names the procedure that renames. */
    public static boolean isProcedure(String word) {
        return word.length() < 12 && Identifiers.key(word).equals("sp_rename");
    }

    /** The whole new name of an object that had this one. */
    public Name applyTo(Name before) {
        return Name.of(
                to.database().isEmpty() ? before.database() : to.database(),
                to.schema().isEmpty() ? before.schema() : to.schema(),
                to.simple());
    }

    private static @Nullable Renaming ofAlter(Tokens tokens, int start) {
        DdlHeader header = DdlHeader.at(tokens, start);
        QualifiedName name = header == null ? null : header.name();
        if (header == null || name == null) {
            return null;
        }
        int action =
                tokens.is(name.end(), Token.ON) ? tokens.endOfName(name.end() + 1) : tokens.skipParentheses(name.end());
        if (header.kind() == ObjectKind.SCHEMA && tokens.is(action, "transfer")) {
            boolean classed = tokens.is(action + 2, Token.DOUBLE_COLON);
            QualifiedName moved = nameAt(tokens, action + (classed ? 3 : 1));
            return moved == null
                    ? null
                    : new Renaming(
                            classed && tokens.is(action + 1, Token.TYPE) ? ObjectKind.TYPE : null,
                            moved,
                            Name.of("", name.name().simple(), moved.name().simple()),
                            false,
                            tokens.text(start, moved.end() - 1));
        }
        boolean moves = tokens.isPhrase(action, "set", "schema");
        boolean swaps = tokens.isPhrase(action, "swap", "with");
        QualifiedName other = nameAt(tokens, moves || swaps ? action + 2 : newNameAfter(tokens, action));
        if (other == null) {
            return null;
        }
        Name to = moves ? Name.of("", other.name().simple(), name.name().simple()) : other.name();
        return new Renaming(header.kind(), name, to, swaps, tokens.text(start, other.end() - 1));
    }

    /** The position of the new name, if the action gives one to the object itself. */
    private static int newNameAfter(Tokens tokens, int action) {
        if (tokens.isPhrase(action, "modify", "name") && tokens.is(action + 2, Token.EQUALS)) {
            return action + 3;
        }
        if (!tokens.is(action, "rename")) {
            return -1;
        }
        boolean alone = tokens.isAny(tokens.endOfName(action + 1), Token.SEMICOLON, Token.END_OF_TEXT);
        return tokens.isAny(action + 1, Token.TO, Token.AS) ? action + 2 : alone ? action + 1 : -1;
    }

    /** {@code RENAME [TABLE] a TO b, c TO d}. */
    private static List<Renaming> ofRename(Tokens tokens, int start) {
        DdlHeader header = DdlHeader.at(tokens, start + 1);
        boolean ofObject = tokens.is(start + 1, Token.OBJECT) || tokens.is(start + 1, "tables");
        int first = header != null && header.name() != null
                ? header.end() - (2 * header.name().parts().size() - 1)
                : ofObject ? tokens.skip(start + 2, Token.DOUBLE_COLON) : start + 1;
        List<Renaming> renamings = new ArrayList<>();
        QualifiedName from = nameAt(tokens, first);
        for (int at = first; from != null && tokens.isAny(from.end(), Token.TO, Token.AS); from = nameAt(tokens, at)) {
            QualifiedName to = nameAt(tokens, from.end() + 1);
            if (to == null) {
                break;
            }
            String sql = tokens.text(start, first - 1) + " " + tokens.text(at, to.end() - 1);
            renamings.add(new Renaming(header == null ? null : header.kind(), from, to.name(), false, sql));
            at = tokens.is(to.end(), Token.COMMA) ? to.end() + 1 : -1;
        }
        return renamings;
    }

    /** {@code sp_rename 'old', 'new', 'OBJECT'}, whose arguments may be named, and needn't be quoted. */
    private static @Nullable Renaming ofProcedure(Tokens tokens, int start) {
        QualifiedName procedure = nameAt(tokens, start);
        if (procedure == null || !isProcedure(procedure.lastKey())) {
            return null;
        }
        int[] arguments = {-1, -1, -1};
        int at = procedure.end() - 2;
        for (int place = 0; place == 0 || (place < arguments.length && tokens.is(at + 1, Token.COMMA)); place++) {
            at += 2;
            boolean named = tokens.is(at, Token.VARIABLE) && tokens.is(at + 1, Token.EQUALS);
            int argument = named
                    ? List.of("@objname", "@newname", "@objtype").indexOf(Identifiers.key(tokens.text(at)))
                    : place;
            at += named ? 2 : 0;
            if (argument < 0 || !(tokens.is(at, Token.STRING) || tokens.isName(at))) {
                return null;
            }
            arguments[argument] = at;
        }
        if (arguments[0] < 0 || arguments[1] < 0) {
            return null;
        }
        QualifiedName from = tokens.is(arguments[0], Token.STRING)
                ? QualifiedName.inString(tokens, arguments[0])
                : nameAt(tokens, arguments[0]);
        String type = arguments[2] < 0 ? "object" : Identifiers.key(valueAt(tokens, arguments[2]));
        ObjectKind kind = switch (type) {
            case "userdatatype" -> ObjectKind.TYPE;
            case "database" -> ObjectKind.DATABASE;
            case "index" -> ObjectKind.INDEX;
            default -> null;
        };
        String to = valueAt(tokens, arguments[1]);
        return from == null || to.isBlank() || (kind == null && !type.equals("object"))
                ? null
                : new Renaming(kind, from, Name.of(to), false, "EXEC " + tokens.text(start, at));
    }

    private static String valueAt(Tokens tokens, int at) {
        return tokens.is(at, Token.STRING) ? tokens.stringValue(at) : tokens.text(at);
    }

    private static @Nullable QualifiedName nameAt(Tokens tokens, int at) {
        return tokens.isName(at) ? QualifiedName.at(tokens, at) : null;
    }
}
