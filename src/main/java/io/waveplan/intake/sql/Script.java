package io.waveplan.intake.sql;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one file holds.
 *
 * @param temporaries the temporary tables that it or its routines create, in lower case
 * @param bareFunctions its functions that are called without parentheses
 * @param unread what may define objects but couldn't be read
 * @param otherKinds how often it creates each kind of thing that isn't planned, such as {@code ROLE}
 */
record Script(
        String file,
        List<Statement> statements,
        List<OtherNames.Entry> otherNames,
        Set<String> temporaries,
        Set<String> bareFunctions,
        List<Unread> unread,
        Map<String, Integer> otherKinds) {
    Script(String file) {
        this(
                file,
                new ArrayList<>(),
                new ArrayList<>(),
                new HashSet<>(),
                new HashSet<>(),
                new ArrayList<>(),
                new HashMap<>());
    }

    record Unread(String file, int line, String why) {
        static final Comparator<Unread> BY_PLACE = Comparator.comparing(Unread::file)
                .thenComparingInt(Unread::line)
                .thenComparing(Unread::why);

        String describe() {
            return "%s, line %d (%s)".formatted(file, line, why);
        }
    }

    sealed interface Statement permits Created, Altered, Dropped {
        /** The statement as it is when it runs in a database, unless it names its own. */
        Statement in(String database);
    }

    /** An object's type, and its name in the form that all of its spellings share. */
    record Identity(Name name, ObjectType type) {
        /** An object without a schema is in the default one. Oracle's PUBLIC synonyms are beside the user's own. */
        static Identity of(Name name, Kind kind, Dialect dialect) {
            String schema = dialect.identity(name.schema());
            boolean inDefault = schema.equals("dbo") || (schema.equals("public") && kind != Kind.SYNONYM);
            return new Identity(
                    Name.of(
                            dialect.identity(name.database()),
                            inDefault ? "" : schema,
                            dialect.identity(name.simple())),
                    // DROP TYPE doesn't say that the type is a table's.
                    (kind == Kind.TABLE_TYPE ? Kind.TYPE : kind).type());
        }

        static Name in(String database, Name name) {
            return new Scope(Spelling.key(database), List.of()).place(name);
        }

        Identity in(String database) {
            return new Identity(in(database, name), type);
        }
    }

    /**
     * One definition of an object.
     *
     * @param variant what tells it from others of its name: a routine's parameter types, or an index's or trigger's table
     * @param table the identity of an index's or trigger's table
     * @param ifAbsent whether it says IF NOT EXISTS
     * @param keys the one that a unique index gives, or those that a table refers to
     */
    record Created(
            Unit unit,
            Dialect dialect,
            Identity identity,
            String variant,
            @Nullable Name table,
            boolean ifAbsent,
            List<Use> uses,
            List<UniqueKey> keys)
            implements Statement {
        @Override
        public Created in(String database) {
            if (unit.type().equals(ObjectType.DATABASE)) {
                return this;
            }
            Unit placed = Unit.of("", new Scope(database, List.of()).place(unit.name()), unit.type())
                    .definedBy(unit.fileName(), unit.definition());
            return new Created(
                    placed,
                    dialect,
                    identity.in(database),
                    variant,
                    table == null ? null : Identity.in(database, table),
                    ifAbsent,
                    uses,
                    keys.stream().map(key -> key.in(database)).toList());
        }
    }

    /** What a statement adds to the text and needs of an object that is created elsewhere. */
    record Altered(
            String file,
            NameReference object,
            Identity identity,
            Alteration alteration,
            String sql,
            List<Use> uses,
            List<UniqueKey> keys)
            implements Statement {
        @Override
        public Altered in(String database) {
            return new Altered(
                    file,
                    object.named(new Scope(database, List.of()).place(object.name())),
                    identity.in(database),
                    alteration,
                    sql,
                    uses,
                    keys.stream().map(key -> key.in(database)).toList());
        }
    }

    /**
     * One object of a DROP.
     *
     * @param variant null if the statement gives none
     */
    record Dropped(
            String file,
            Kind kind,
            Identity identity,
            @Nullable String variant) implements Statement {
        @Override
        public Dropped in(String database) {
            return new Dropped(file, kind, identity.in(database), variant);
        }

        boolean fits(Created created) {
            return variant == null
                    || variant.equals(created.variant)
                    || (kind.isRoutine() && !Signature.tellsApart(kind, created.dialect));
        }
    }

    List<Created> created() {
        return statements.stream()
                .filter(Created.class::isInstance)
                .map(Created.class::cast)
                .toList();
    }

    void cannotRead(int line, String why) {
        unread.add(new Unread(file, line, why));
    }
}
