package io.waveplan.sql.statements;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Where a statement runs.
 *
 * @param database empty if none was chosen
 * @param searchPath the schemas in which a short name is looked for first; new objects go into the first of them
 * @param routinePath the schemas that come before those, for routines and types
 */
public record NameScope(String database, List<String> searchPath, List<String> routinePath) {
    public static final NameScope DEFAULT = new NameScope("", List.of());

    public NameScope {
        searchPath = List.copyOf(searchPath);
        routinePath = List.copyOf(routinePath);
    }

    public NameScope(String database, List<String> searchPath) {
        this(database, searchPath, List.of());
    }

    /** The full name that an object gets when it is created here. */
    public Name qualify(Name name) {
        boolean local = name.database().isEmpty();
        String schema = local && name.schema().isEmpty() && !searchPath.isEmpty() ? searchPath.get(0) : name.schema();
        return Name.of(local ? database : name.database(), schema, name.simple());
    }

    /** This scope after a statement that chooses a schema, which may be in another database. */
    public NameScope inSchema(Name schema) {
        return new NameScope(schema.schema().isEmpty() ? database : schema.schema(), List.of(schema.simple()));
    }

    /** This scope with the path that follows {@code search_path} or {@code CURRENT_SCHEMA}. */
    public NameScope withPathAt(Tokens tokens, int from) {
        List<String> schemas = new ArrayList<>();
        int at = tokens.skip(from, Token.TO, Token.EQUALS, Token.COMMA);
        for (; tokens.isName(at) || tokens.is(at, Token.STRING); at += 2) {
            String text = tokens.is(at, Token.STRING) ? tokens.stringValue(at) : tokens.text(at);
            for (String schema : StringUtils.split(text, ',')) {
                if (!schema.isBlank() && !Name.fold(schema.strip()).matches("\\$user|pg_catalog|pg_temp|")) {
                    schemas.add(schema.strip());
                }
            }
            if (!tokens.is(at + 1, Token.COMMA)) {
                break;
            }
        }
        return new NameScope(database, schemas);
    }
}
