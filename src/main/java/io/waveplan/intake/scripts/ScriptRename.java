package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.scripts.ParsedScript.ObjectKey;
import io.waveplan.intake.scripts.ParsedScript.ScriptAlter;
import io.waveplan.intake.scripts.ParsedScript.ScriptStatement;
import io.waveplan.sql.ddl.AlterStatement.AlterEffect;
import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that gives an object another name or schema.
 *
 * @param alter the statement as a part of that object's text
 * @param variant the object's table or parameter types; null if the statement gives none
 */
record ScriptRename(
        Renaming renaming, ScriptAlter alter, @Nullable String variant, SqlDialect dialect) implements ScriptStatement {
    static ScriptRename of(String file, Tokens statement, Renaming renaming, NameScope scope) {
        ObjectKind kind = renaming.kind() == null ? ObjectKind.TABLE : renaming.kind();
        QualifiedName from = renaming.from();
        Name name = new DdlHeader(kind, from, statement.size(), true, false).objectName(statement, scope);
        String variant = null;
        DdlHeader header = statement.is(0, Token.ALTER) ? DdlHeader.of(statement) : null;
        if (header != null && statement.isAny(header.end(), Token.ON, Token.OPEN_PAREN)) {
            name = header.objectName(statement, scope);
            variant = ScriptBuilder.variantOf(statement, header, header.table(statement));
        } else if (kind == ObjectKind.INDEX
                && !from.isSimple()
                && statement.dialect().has(DialectTrait.INDEX_NAMES_QUALIFIED_BY_TABLE)) {
            Name table = from.withoutLast().name();
            name = scope.qualify(Name.of(table.database(), table.schema(), name.simple()));
            variant = from.withoutLast().lastKey();
        }
        NameRole role = renaming.kind() == null || !(kind.isTable() || kind == ObjectKind.TYPE)
                ? NameRole.ANY_OBJECT
                : kind.isTable() ? NameRole.RELATION : NameRole.TYPE;
        NameReference object = NameReference.used(
                new NameScope(scope.database(), List.of()).qualify(from.name()),
                new NameUsage(role, true, scope.searchPath()));
        ScriptAlter alter = new ScriptAlter(
                file,
                object,
                ObjectKey.of(name, kind, statement.dialect()),
                AlterEffect.REMOVES,
                renaming.sql(),
                List.of(),
                List.of());
        return new ScriptRename(renaming, alter, variant, statement.dialect());
    }

    @Override
    public ScriptRename inDatabase(String database) {
        return renaming.kind() == ObjectKind.DATABASE
                ? this
                : new ScriptRename(renaming, alter.inDatabase(database), variant, dialect);
    }

    /** The objects that it may be for, of which the first that exists counts. TABLE also stands for a view or sequence. */
    Stream<ObjectKey> subjects() {
        Stream<ObjectKey> ofAnyKind = renaming.kind() != null && renaming.kind() != ObjectKind.TABLE
                ? Stream.empty()
                : Stream.of(ObjectKind.values())
                        .map(ObjectKind::type)
                        .filter(type -> !type.isContainer())
                        .map(type -> new ObjectKey(alter.key().name(), type));
        return Stream.concat(Stream.of(alter.key()), ofAnyKind);
    }

    /** The key of an object of that type under another name. */
    ObjectKey keyOf(Name name, ObjectKey before) {
        return new ObjectKey(ObjectKey.of(name, ObjectKind.TABLE, dialect).name(), before.type());
    }

    /** The whole new name. Before a schema's name stands its database. */
    Name newName(Name before) {
        Name to = renaming.to();
        return renaming.kind() == ObjectKind.SCHEMA && !to.schema().isEmpty()
                ? Name.of(to.schema(), "", to.simple())
                : renaming.applyTo(before);
    }
}
