package io.waveplan.intake.sql;

import io.waveplan.estate.Name;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.NameRole;
import io.waveplan.intake.names.Spelling;
import io.waveplan.intake.names.Usage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what one definition uses. Which names are its own is known only at the end, as an alias follows its uses. */
final class Uses {
    private static final int FIRST_TABLE_REACH = 100;

    private final Dialect dialect;
    private final List<Found> found = new ArrayList<>();
    private final Set<String> locals = new HashSet<>();
    private final Set<String> localTypes = new HashSet<>();
    private final Set<String> temporaries = new HashSet<>();
    private final Set<String> ownTables = new HashSet<>();
    private final Set<Doubt> doubts = EnumSet.noneOf(Doubt.class);

    private record Found(Dotted name, NameRole role, Verb verb, boolean certain) {}

    Uses(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Adds a name that can only be an object. */
    void need(Dotted name, NameRole role, Verb verb) {
        found.add(new Found(name, role, verb, true));
    }

    /** Adds the name that may stand at a position, and gives the position after it. */
    int needAt(Tokens tokens, int at, NameRole role, Verb verb) {
        if (!tokens.isName(at)) {
            return at;
        }
        Dotted name = Dotted.at(tokens, at);
        need(name, role, verb);
        return name.end();
    }

    /** Adds a name that may as well be built in, or no object at all. */
    void mayNeed(Dotted name, NameRole role, Verb verb) {
        found.add(new Found(name, role, verb, false));
    }

    int count() {
        return found.size();
    }

    /** Adds a verb to the first table that was found after so many uses, if it was found at once. */
    void alsoUse(int count, Verb verb) {
        found.subList(count, Math.min(found.size(), count + FIRST_TABLE_REACH)).stream()
                .filter(use -> use.role == NameRole.RELATION)
                .findFirst()
                .ifPresent(use -> found.add(new Found(use.name, use.role, verb, use.certain)));
    }

    /** Notes a variable, parameter, alias or routine within the definition. Only in PL/SQL do they hide objects. */
    void declare(Tokens tokens, int position) {
        if (dialect.mayBe(Dialect.PLSQL)) {
            locals.add(Spelling.key(tokens.text(position)));
        }
    }

    /** Notes a type or cursor. A variable hides no type: {@code emp emp%ROWTYPE} needs the table. */
    void declareType(Tokens tokens, int position) {
        declare(tokens, position);
        localTypes.add(Spelling.key(tokens.text(position)));
    }

    /** Notes a table that the definition makes as it runs. */
    void create(Dotted table, boolean temporary) {
        if (!table.name().isTemporary()) {
            (temporary ? temporaries : ownTables).add(table.lastKey());
        }
    }

    void doubt(Doubt doubt) {
        doubts.add(doubt);
    }

    Scan finish(List<String> searchPath) {
        Set<Use> uses = new LinkedHashSet<>();
        for (Found use : found) {
            Name name = use.name.name();
            if (!isOwn(use, name)) {
                boolean certain = use.certain && (ownTables.isEmpty() || !ownTables.contains(use.name.lastKey()));
                Usage usage = new Usage(
                        use.role, certain, name.schema().isEmpty() ? searchPath : List.of(), mayNameOwner(use));
                uses.add(new Use(NameReference.used(name, usage), use.verb.word));
                if (name.simple().indexOf('\uFFFD') >= 0) {
                    doubt(Doubt.ENCODING);
                }
            }
        }
        return new Scan(
                List.copyOf(uses), doubts.stream().map(doubt -> doubt.sentence).toList(), Set.copyOf(temporaries));
    }

    /** In {@code hr.emp} and {@code hr.pay.net} the first part is a user, but in a call of {@code pay.net} a package. */
    private boolean mayNameOwner(Found use) {
        if (use.name.parts().size() > 2) {
            return dialect.mayBe(Dialect.PLSQL) && use.name.link().isEmpty();
        }
        return (dialect == Dialect.PLSQL || dialect == Dialect.TERADATA)
                && use.name.link().isEmpty()
                && (use.role == NameRole.RELATION || (use.certain && use.role != NameRole.ROUTINE));
    }

    private boolean isOwn(Found use, Name name) {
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
