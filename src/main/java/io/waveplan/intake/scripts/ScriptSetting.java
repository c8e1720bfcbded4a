package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.intake.scripts.ParsedScript.ObjectKey;
import io.waveplan.intake.scripts.ParsedScript.ScriptAlter;
import io.waveplan.intake.scripts.ParsedScript.ScriptStatement;
import io.waveplan.intake.scripts.ScriptReplay.ReplayedObject;
import io.waveplan.sql.ddl.AlterStatement;
import io.waveplan.sql.ddl.AlterStatement.AlterEffect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.references.ReferenceScanner;
import io.waveplan.sql.references.SqlReference;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A comment, or an ALTER that completes something other than a table or type. It becomes part of that object's text.
 *
 * @param subjects the objects that it may be for, of which the first that exists counts
 * @param variant the subject's table or parameter types; null if the statement gives none
 */
record ScriptSetting(
        ScriptAlter alter,
        List<ObjectKey> subjects,
        @Nullable String variant,
        boolean isComment) implements ScriptStatement {
    private static final List<ObjectKind> WITH_COLUMNS = List.of(
            ObjectKind.TABLE,
            ObjectKind.EXTERNAL_TABLE,
            ObjectKind.VIEW,
            ObjectKind.MATERIALIZED_VIEW,
            ObjectKind.TYPE);

    /** Empty for a comment on something that isn't planned. */
    static Optional<ScriptSetting> ofComment(String file, Tokens statement, NameScope scope) {
        boolean ofColumn = statement.is(2, Token.COLUMN);
        if (ofColumn || statement.is(2, Token.CONSTRAINT)) {
            int at = ofColumn ? 3 : statement.is(5, Token.DOMAIN) && !statement.is(6, Token.IS) ? 6 : 5;
            QualifiedName written = statement.isName(at) ? QualifiedName.at(statement, at) : null;
            if (written == null || (ofColumn && written.isSimple())) {
                return Optional.empty();
            }
            QualifiedName holder = ofColumn ? written.withoutLast() : written;
            List<ObjectKey> keys = WITH_COLUMNS.stream()
                    .map(kind -> ObjectKey.of(scope.qualify(holder.name()), kind, statement.dialect()))
                    .toList();
            return Optional.of(
                    new ScriptSetting(alterOf(file, statement, holder, keys, List.of(), scope), keys, null, true));
        }
        return Optional.ofNullable(DdlHeader.at(statement, 2))
                .filter(header -> header.name() != null && header.kind() != ObjectKind.DATABASE)
                .map(header -> about(file, statement, header, List.of(), scope));
    }

    /** An ALTER that gives a view, task, stage or the like a need, such as a policy or a task to follow; else empty. */
    static Optional<ScriptSetting> ofNeeds(String file, Tokens statement, DdlHeader header, NameScope scope) {
        List<SqlReference> needs = ReferenceScanner.scan(statement, header, scope).references().stream()
                .filter(need -> need.usage().certain())
                .toList();
        return needs.isEmpty() ? Optional.empty() : Optional.of(about(file, statement, header, needs, scope));
    }

    /** Empty for a change of owner, and for maintenance. */
    static Optional<ScriptSetting> ofAlter(String file, Tokens statement, DdlHeader header, NameScope scope) {
        if (header.kind().isTable()) {
            return AlterStatement.of(withoutSemicolon(statement))
                    .flatMap(AlterStatement::namedPart)
                    .map(part -> ofPart(file, statement, Objects.requireNonNull(header.name()), part, scope));
        }
        return AlterStatement.of(statement)
                .filter(alter -> !alter.isMaintenance())
                .map(alter -> {
                    List<SqlReference> needs = header.kind() == ObjectKind.POLICY || header.kind() == ObjectKind.VIEW
                            ? ReferenceScanner.scan(statement, header, scope).references()
                            : List.of();
                    return about(file, statement, header, needs, scope);
                });
    }

    @Override
    public ScriptSetting inDatabase(String database) {
        return new ScriptSetting(
                alter.inDatabase(database),
                subjects.stream().map(key -> key.inDatabase(database)).toList(),
                variant,
                isComment);
    }

    /** Its subject among the objects of one name and type, by their variants. A routine that is alone needs none. */
    static Stream<ReplayedObject> among(Map<String, ReplayedObject> sameName, @Nullable String variant) {
        return sameName.values().stream()
                .filter(object -> variant == null
                        || variant.equals(object.created.variant())
                        || (sameName.size() == 1 && object.created.table() == null));
    }

    private static ScriptSetting about(
            String file, Tokens statement, DdlHeader header, List<SqlReference> needs, NameScope scope) {
        QualifiedName table = header.table(statement);
        List<ObjectKey> keys =
                List.of(ObjectKey.of(header.objectName(statement, scope), header.kind(), statement.dialect()));
        return new ScriptSetting(
                alterOf(file, statement, Objects.requireNonNull(header.name()), keys, needs, scope),
                keys,
                table != null || statement.is(header.end(), Token.OPEN_PAREN)
                        ? ScriptBuilder.variantOf(statement, header, table)
                        : null,
                statement.is(0, "comment"));
    }

    /** A key's index is no object, so what names it goes to the table. */
    private static ScriptSetting ofPart(
            String file, Tokens statement, QualifiedName table, AlterStatement.NamedPart part, NameScope scope) {
        Name holder = scope.qualify(table.name());
        ObjectKey own = ObjectKey.of(
                Name.of(holder.database(), holder.schema(), part.name()), part.kind(), statement.dialect());
        boolean ofIndex = part.kind() == ObjectKind.INDEX;
        List<ObjectKey> keys =
                ofIndex ? List.of(own, ObjectKey.of(holder, ObjectKind.TABLE, statement.dialect())) : List.of(own);
        return new ScriptSetting(
                alterOf(file, statement, table, keys, List.of(), scope), keys, ofIndex ? null : table.lastKey(), false);
    }

    private static ScriptAlter alterOf(
            String file,
            Tokens statement,
            QualifiedName name,
            List<ObjectKey> keys,
            List<SqlReference> needs,
            NameScope scope) {
        return new ScriptAlter(
                file,
                ScriptBuilder.referenceTo(name, ObjectKind.TABLE, scope),
                keys.get(0),
                AlterEffect.ADDS,
                statement.sql(),
                needs,
                List.of());
    }

    private static Tokens withoutSemicolon(Tokens statement) {
        int last = statement.size() - 1;
        return statement.is(last, Token.SEMICOLON)
                ? Tokens.of(statement.text(0, last - 1), statement.dialect())
                : statement;
    }
}
