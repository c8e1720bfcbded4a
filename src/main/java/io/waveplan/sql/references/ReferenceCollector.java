package io.waveplan.sql.references;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.DialectTrait;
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

/** Collects the names that one definition uses. Which are its own is known only at the end, as an alias follows its uses. */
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

    /** Adds a verb to the first table that was found after so many references, if it was found at once. */
    void addVerbToFirstTable(int count, ReferenceVerb verb) {
        found.subList(count, Math.min(found.size(), count + FIRST_TABLE_REACH)).stream()
                .filter(each -> each.role == NameRole.RELATION)
                .findFirst()
                .ifPresent(each -> found.add(new FoundName(each.name, each.role, verb, each.certain)));
    }

    /** Notes a variable, parameter, alias or routine within the definition. They hide objects only where there are packages. */
    void declare(Tokens tokens, int position) {
        if (dialect.mayHave(DialectTrait.PACKAGES)) {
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

    void addDoubt(ScanDoubt doubt) {
        doubts.add(doubt);
    }

    ScanResult finish(List<String> searchPath) {
        Set<SqlReference> references = new LinkedHashSet<>();
        for (FoundName each : found) {
            Name name = each.name.name();
            if (!isOwn(each, name)) {
                boolean certain = each.certain && (ownTables.isEmpty() || !ownTables.contains(each.name.lastKey()));
                NameUsage usage = new NameUsage(
                        each.role, certain, name.schema().isEmpty() ? searchPath : List.of(), mayNameOwner(each));
                references.add(new SqlReference(name, usage, each.verb.word));
                if (name.simple().indexOf('\uFFFD') >= 0) {
                    addDoubt(ScanDoubt.ENCODING);
                }
            }
        }
        return new ScanResult(
                List.copyOf(references),
                doubts.stream().map(doubt -> doubt.sentence).toList(),
                Set.copyOf(temporaries));
    }

    /** In {@code hr.emp} and {@code hr.pay.net} the first part may be a user. */
    private boolean mayNameOwner(FoundName each) {
        if (each.name.parts().size() > 2) {
            return dialect.mayHave(DialectTrait.PACKAGES) && each.name.link().isEmpty();
        }
        return dialect.has(DialectTrait.SCHEMAS_ARE_USERS) && each.name.link().isEmpty();
    }

    private boolean isOwn(FoundName each, Name name) {
        if (name.isTemporary()) {
            return true;
        }
        if (each.role == NameRole.RELATION || each.role == NameRole.ANY_OBJECT) {
            return !temporaries.isEmpty()
                    && temporaries.contains(each.name.lastKey())
                    && (each.name.isSimple() || each.name.firstKey().equals("pg_temp"));
        }
        Set<String> hiding = each.role == NameRole.TYPE ? localTypes : locals;
        return !hiding.isEmpty() && hiding.contains(each.name.firstKey());
    }
}
