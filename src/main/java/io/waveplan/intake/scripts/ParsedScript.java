package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.names.NameReference;
import io.waveplan.sql.ddl.AlterStatement.AlterEffect;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.references.SqlReference;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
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
 * @param rows its CREATE statements, and the reasons of those that define nothing
 * @param temporaries the temporary tables that it or its routines create, in lower case
 * @param bareFunctions its functions that are called without parentheses
 * @param unreadable what may define objects but couldn't be read
 * @param unplannedKinds how often it creates each kind of thing that isn't planned, such as {@code ROLE}
 */
record ParsedScript(
        String file,
        SqlDialect dialect,
        RowCounts rows,
        List<ScriptStatement> statements,
        List<ImplicitNames.ImplicitName> implicitNames,
        Set<String> temporaries,
        Set<String> bareFunctions,
        List<UnreadablePlace> unreadable,
        Map<String, Integer> unplannedKinds) {
    ParsedScript(String file, SqlDialect dialect) {
        this(
                file,
                dialect,
                new RowCounts(),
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

    sealed interface ScriptStatement permits ScriptCreate, ScriptAlter, ScriptSetting, ScriptRename, ScriptDrop {
        /** The statement as it is when it runs in a database, unless it names its own. */
        ScriptStatement inDatabase(String database);
    }

    /** An object's type, and its name in the form that all of its spellings share. */
    record ObjectKey(Name name, ObjectType type) {
        /** An object without a schema is in the default one. Oracle's PUBLIC synonyms are beside the user's own. */
        static ObjectKey of(Name name, ObjectKind kind, SqlDialect dialect) {
            String schema = dialect.normalize(name.schema());
            boolean inDefault = schema.equals("dbo")
                    || schema.equals("default")
                    || (schema.equals("public") && kind != ObjectKind.SYNONYM);
            return new ObjectKey(
                    Name.of(
                            dialect.normalize(name.database()),
                            inDefault ? "" : schema,
                            dialect.normalize(name.simple())),
                    // DROP TYPE doesn't say that the type is a table's.
                    (kind == ObjectKind.TABLE_TYPE ? ObjectKind.TYPE : kind).type());
        }

        static Name tableName(QualifiedName table, NameScope scope, SqlDialect dialect) {
            return of(scope.qualify(table.name()), ObjectKind.TABLE, dialect).name;
        }

        static Name inDatabase(String database, Name name) {
            return new NameScope(Identifiers.key(database), List.of()).qualify(name);
        }

        ObjectKey inDatabase(String database) {
            return new ObjectKey(inDatabase(database, name), type);
        }
    }

    /**
     * One definition of an object.
     *
     * @param variant what tells it from others of its name: a routine's parameter types, or an index's or trigger's table
     * @param table the name, as in an {@link ObjectKey}, of the table that it goes with when that is dropped
     * @param ifNotExists whether it says IF NOT EXISTS
     * @param uniqueKeys the one that a unique index gives, or those that a table refers to
     */
    record ScriptCreate(
            Unit unit,
            SqlDialect dialect,
            ObjectKey key,
            String variant,
            @Nullable Name table,
            boolean ifNotExists,
            List<SqlReference> references,
            List<UniqueKey> uniqueKeys)
            implements ScriptStatement {
        @Override
        public ScriptCreate inDatabase(String database) {
            if (unit.type().equals(ObjectType.DATABASE)) {
                return this;
            }
            Unit placed = Unit.of("", new NameScope(database, List.of()).qualify(unit.name()), unit.type())
                    .definedBy(unit.fileName(), unit.definition());
            return new ScriptCreate(
                    placed,
                    dialect,
                    key.inDatabase(database),
                    variant,
                    table == null ? null : ObjectKey.inDatabase(database, table),
                    ifNotExists,
                    references,
                    uniqueKeys.stream().map(key -> key.inDatabase(database)).toList());
        }

        ScriptCreate withVariant(String other) {
            return new ScriptCreate(unit, dialect, key, other, table, ifNotExists, references, uniqueKeys);
        }
    }

    /** What a statement adds to the text and needs of an object that is created elsewhere. */
    record ScriptAlter(
            String file,
            NameReference object,
            ObjectKey key,
            AlterEffect effect,
            String sql,
            List<SqlReference> references,
            List<UniqueKey> uniqueKeys)
            implements ScriptStatement {
        @Override
        public ScriptAlter inDatabase(String database) {
            return new ScriptAlter(
                    file,
                    object.named(new NameScope(database, List.of()).qualify(object.name())),
                    key.inDatabase(database),
                    effect,
                    sql,
                    references,
                    uniqueKeys.stream().map(key -> key.inDatabase(database)).toList());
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
            ObjectKey key,
            @Nullable String variant,
            List<String> searchPath) implements ScriptStatement {
        @Override
        public ScriptDrop inDatabase(String database) {
            return new ScriptDrop(file, kind, key.inDatabase(database), variant, searchPath);
        }

        boolean matches(ScriptCreate created) {
            return variant == null
                    || variant.equals(created.variant)
                    || (kind.isRoutine() && !RoutineSignature.canBeOverloaded(kind, created.dialect));
        }
    }

    List<ScriptCreate> creates() {
        List<ScriptCreate> creates = new ArrayList<>();
        for (ScriptStatement statement : statements) {
            if (statement instanceof ScriptCreate created) {
                creates.add(created);
            }
        }
        return creates;
    }

    void cannotRead(int line, String why) {
        unreadable.add(new UnreadablePlace(file, line, why));
    }
}
