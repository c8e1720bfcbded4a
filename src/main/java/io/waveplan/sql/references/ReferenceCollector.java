package io.waveplan.sql.references;

import static io.waveplan.sql.lexer.DialectTrait.PACKAGES;
import static io.waveplan.sql.lexer.DialectTrait.SCHEMAS_ARE_USERS;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what one definition uses. Which names are its own is known only at the end, as an alias follows its uses. */
final class ReferenceCollector {
    private static final int FIRST_TABLE_REACH = 100;

    private final SqlDialect dialect;
    private final List<FoundName> found = new ArrayList<>();
    private final Set<String> locals = new HashSet<>();
    private final Set<String> localTypes = new HashSet<>();
    private final Set<String> temporaries = new HashSet<>();
    private final Set<String> ownTables = new HashSet<>();
    private final Set<ScanDoubt> doubts = EnumSet.noneOf(ScanDoubt.class);

    private record FoundName(QualifiedName name, NameRole role, ReferenceVerb verb, boolean certain) {}

    ReferenceCollector(SqlDialect dialect) {
        this.dialect = dialect;
    }

    /** Adds a name that can only be an object. */
    void add(QualifiedName name, NameRole role, ReferenceVerb verb) {
        found.add(new FoundName(name, role, verb, true));
    }

    /** Adds the name that may stand at a position, and gives the position after it. */
    int addAt(Tokens tokens, int at, NameRole role, ReferenceVerb verb) {
        if (!tokens.isName(at)) {
            return at;
        }
        QualifiedName name = QualifiedName.at(tokens, at);
        add(name, role, verb);
        return name.end();
    }

    /** Adds a name that may as well be built in, or no object at all. */
    void addPossible(QualifiedName name, NameRole role, ReferenceVerb verb) {
        found.add(new FoundName(name, role, verb, false));
    }

    int count() {
        return found.size();
    }

    /** Adds a verb to the first table that was found after so many uses, if it was found at once. */
    void addVerbToFirstTable(int count, ReferenceVerb verb) {
        found.subList(count, Math.min(found.size(), count + FIRST_TABLE_REACH)).stream()
                .filter(use -> use.role == NameRole.RELATION)
                .findFirst()
                .ifPresent(use -> found.add(new FoundName(use.name, use.role, verb, use.certain)));
    }

    /** Notes a variable, parameter, alias or routine within the definition. They hide objects only where there are packages. */
    void declare(Tokens tokens, int position) {
        if (dialect.mayHave(PACKAGES)) {
            locals.add(Identifiers.key(tokens.text(position)));
        }
    }

    /** Notes a type or cursor. A variable hides no type: {@code emp emp%ROWTYPE} needs the table. */
    void declareType(Tokens tokens, int position) {
        declare(tokens, position);
        localTypes.add(Identifiers.key(tokens.text(position)));
    }

    /** Notes a table that the definition makes as it runs. */
    void declareTable(QualifiedName table, boolean temporary) {
        if (!table.name().isTemporary()) {
            (temporary ? temporaries : ownTables).add(table.lastKey());
        }
    }

    void doubt(ScanDoubt doubt) {
        doubts.add(doubt);
    }

    ScanResult finish(List<String> searchPath) {
        Set<SqlReference> uses = new LinkedHashSet<>();
        for (FoundName use : found) {
            Name name = use.name.name();
            if (!isOwn(use, name)) {
                boolean certain = use.certain && (ownTables.isEmpty() || !ownTables.contains(use.name.lastKey()));
                NameUsage usage = new NameUsage(
                        use.role, certain, name.schema().isEmpty() ? searchPath : List.of(), mayNameOwner(use));
                uses.add(new SqlReference(name, usage, use.verb.word));
                if (name.simple().indexOf('\uFFFD') >= 0) {
                    doubt(ScanDoubt.ENCODING);
                }
            }
        }
        return new ScanResult(
                List.copyOf(uses), doubts.stream().map(doubt -> doubt.sentence).toList(), Set.copyOf(temporaries));
    }

    /** In {@code hr.emp} and {@code hr.pay.net} the first part is a user, but in a call of {@code pay.net} a package. */
    private boolean mayNameOwner(FoundName use) {
        if (use.name.parts().size() > 2) {
            return dialect.mayHave(PACKAGES) && use.name.link().isEmpty();
        }
        return dialect.has(SCHEMAS_ARE_USERS)
                && use.name.link().isEmpty()
                && (use.role == NameRole.RELATION || (use.certain && use.role != NameRole.ROUTINE));
    }

    private boolean isOwn(FoundName use, Name name) {
        if (name.isTemporary()) {
            return true;
        }
        if (use.role == NameRole.RELATION || use.role == NameRole.ANY_OBJECT) {
            return !temporaries.isEmpty()
                    && temporaries.contains(use.name.lastKey())
                    && (use.name.isSimple() || use.name.firstKey().equals("pg_temp"));
        }
        Set<String> hiding = use.role == NameRole.TYPE ? localTypes : locals;
        return !hiding.isEmpty() && hiding.contains(use.name.firstKey());
    }
}
