package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.NameReference;
import io.waveplan.sql.ddl.AlterEffect;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.references.SqlReference;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.RoutineSignature;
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
record ParsedScript(
        String file,
        List<ScriptStatement> statements,
        List<ImplicitNames.ImplicitName> otherNames,
        Set<String> temporaries,
        Set<String> bareFunctions,
        List<UnreadablePlace> unread,
        Map<String, Integer> otherKinds) {
    ParsedScript(String file) {
        this(
                file,
                new ArrayList<>(),
                new ArrayList<>(),
                new HashSet<>(),
                new HashSet<>(),
                new ArrayList<>(),
                new HashMap<>());
    }

    record UnreadablePlace(String file, int line, String why) {
        static final Comparator<UnreadablePlace> BY_PLACE = Comparator.comparing(UnreadablePlace::file)
                .thenComparingInt(UnreadablePlace::line)
                .thenComparing(UnreadablePlace::why);

        String describe() {
            return "%s, line %d (%s)".formatted(file, line, why);
        }
    }

    sealed interface ScriptStatement permits ScriptCreate, ScriptAlter, ScriptDrop {
        /** The statement as it is when it runs in a database, unless it names its own. */
        ScriptStatement in(String database);
    }

    /** An object's type, and its name in the form that all of its spellings share. */
    record ObjectKey(Name name, ObjectType type) {
        /** An object without a schema is in the default one. Oracle's PUBLIC synonyms are beside the user's own. */
        static ObjectKey of(Name name, ObjectKind kind, SqlDialect dialect) {
            String schema = dialect.normalize(name.schema());
            boolean inDefault = schema.equals("dbo") || (schema.equals("public") && kind != ObjectKind.SYNONYM);
            return new ObjectKey(
                    Name.of(
                            dialect.normalize(name.database()),
                            inDefault ? "" : schema,
                            dialect.normalize(name.simple())),
                    // DROP TYPE doesn't say that the type is a table's.
                    (kind == ObjectKind.TABLE_TYPE ? ObjectKind.TYPE : kind).type());
        }

        static Name in(String database, Name name) {
            return new NameScope(Identifiers.key(database), List.of()).qualify(name);
        }

        ObjectKey in(String database) {
            return new ObjectKey(in(database, name), type);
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
    record ScriptCreate(
            Unit unit,
            SqlDialect dialect,
            ObjectKey identity,
            String variant,
            @Nullable Name table,
            boolean ifAbsent,
            List<SqlReference> uses,
            List<UniqueKey> keys)
            implements ScriptStatement {
        @Override
        public ScriptCreate in(String database) {
            if (unit.type().equals(ObjectType.DATABASE)) {
                return this;
            }
            Unit placed = Unit.of("", new NameScope(database, List.of()).qualify(unit.name()), unit.type())
                    .definedBy(unit.fileName(), unit.definition());
            return new ScriptCreate(
                    placed,
                    dialect,
                    identity.in(database),
                    variant,
                    table == null ? null : ObjectKey.in(database, table),
                    ifAbsent,
                    uses,
                    keys.stream().map(key -> key.in(database)).toList());
        }
    }

    /** What a statement adds to the text and needs of an object that is created elsewhere. */
    record ScriptAlter(
            String file,
            NameReference object,
            ObjectKey identity,
            AlterEffect alteration,
            String sql,
            List<SqlReference> uses,
            List<UniqueKey> keys)
            implements ScriptStatement {
        @Override
        public ScriptAlter in(String database) {
            return new ScriptAlter(
                    file,
                    object.named(new NameScope(database, List.of()).qualify(object.name())),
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
    record ScriptDrop(
            String file,
            ObjectKind kind,
            ObjectKey identity,
            @Nullable String variant) implements ScriptStatement {
        @Override
        public ScriptDrop in(String database) {
            return new ScriptDrop(file, kind, identity.in(database), variant);
        }

        boolean fits(ScriptCreate created) {
            return variant == null
                    || variant.equals(created.variant)
                    || (kind.isRoutine() && !RoutineSignature.canBeOverloaded(kind, created.dialect));
        }
    }

    List<ScriptCreate> created() {
        return statements.stream()
                .filter(ScriptCreate.class::isInstance)
                .map(ScriptCreate.class::cast)
                .toList();
    }

    void cannotRead(int line, String why) {
        unread.add(new UnreadablePlace(file, line, why));
    }
}
