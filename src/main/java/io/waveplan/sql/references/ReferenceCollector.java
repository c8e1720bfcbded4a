package io.waveplan.sql.references;

import io.waveplan.estate.Name;
import io.waveplan.estate.Relations;
import io.waveplan.sql.ddl.Renaming;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.NameScope;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the names that one definition uses. Which are its own is known only at the end, as an alias follows its uses. */
final class ReferenceCollector {
    private static final int FIRST_TABLE_REACH = 100;

    /** How deep dynamic SQL may lie within other dynamic SQL. */
    private static final int DEEPEST_TEXT = 3;

    /** How many characters of dynamic SQL may be written out for each of the definition, which keeps the time linear. */
    private static final int TEXT_PER_CHARACTER = 64;

    /** No definition gets more than this beyond its own length, which bounds the memory. */
    private static final int MOST_TEXT = 2_000_000;

    private static final Set<String> FILE_FORMATS =
            Set.of("delta", "parquet", "orc", "avro", "csv", "json", "xml", "text", "binaryfile", "iceberg");

    final ArrayPaths arrayPaths = new ArrayPaths();

    private final SqlDialect dialect;

    /** Whether LIVE stands for the pipeline. In a plain table or view, it is a schema. */
    private final boolean inPipeline;

    /** Whether a short name may be that of another member, which is no object. */
    private final boolean inModule;

    private final List<FoundName> found = new ArrayList<>();
    private final Set<String> parameters = new HashSet<>();
    private final Set<String> locals = new HashSet<>();
    private final Set<String> dynamicLocals = new HashSet<>();
    private final Set<String> localTypes = new HashSet<>();
    private final Set<String> temporaries = new HashSet<>();
    private final Set<String> ownTables = new HashSet<>();
    private final Set<ScanDoubt> doubts = EnumSet.noneOf(ScanDoubt.class);

    private long textAllowance;
    private int textDepth;

    private record FoundName(QualifiedName name, NameRole role, ReferenceVerb verb, boolean certain, boolean dynamic) {}

    ReferenceCollector(Tokens definition) {
        this.dialect = definition.dialect();
        this.inModule = definition.isPhrase(0, "alter", "module");
        this.inPipeline = dialect.has(DialectTrait.PIPELINE_TABLES)
                && !definition.isAny(
                        DdlHeader.kindPosition(definition, 0) - 1, Token.CREATE, Token.REPLACE, Token.ALTER);
        this.textAllowance = definition.length() + Math.min((long) TEXT_PER_CHARACTER * definition.length(), MOST_TEXT);
    }

    /** Adds a name that can only be an object. */
    void add(QualifiedName name, NameRole role, ReferenceVerb verb) {
        found.add(new FoundName(name, role, verb, true, textDepth > 0));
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
        found.add(new FoundName(name, role, verb, false, textDepth > 0));
    }

    int count() {
        return found.size();
    }

    /** Adds a verb to the first table that was found after so many references, if it was found at once. */
    void addVerbToFirstTable(int count, ReferenceVerb verb) {
        found.subList(count, Math.min(found.size(), count + FIRST_TABLE_REACH)).stream()
                .filter(each -> each.role == NameRole.RELATION)
                .findFirst()
                .ifPresent(each -> found.add(new FoundName(each.name, each.role, verb, each.certain, each.dynamic)));
    }

    /** Notes a variable, parameter, alias or routine within the definition. They hide objects only where there are packages. */
    void declare(Tokens tokens, int position) {
        if (dialect.mayHave(DialectTrait.PACKAGES)) {
            (textDepth > 0 ? dynamicLocals : locals).add(Identifiers.key(tokens.text(position)));
        }
    }

    /** Notes a procedure that a block declares. */
    void declareRoutine(Tokens tokens, int position) {
        locals.add(Identifiers.key(tokens.text(position)));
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

    /** Notes a table or view that the definition makes as it runs, and that others may use unless it is temporary. */
    void addBuilt(QualifiedName table, boolean temporary) {
        declareTable(table, temporary);
        if (!temporary) {
            addPossible(table, NameRole.RELATION, ReferenceVerb.BUILD);
        }
    }

    /** To give a table a new name is to build one of that name. */
    void addRenaming(Renaming renaming) {
        ObjectKind kind = renaming.kind();
        if (kind == null || kind.isTable() || kind == ObjectKind.VIEW) {
            Name name = renaming.applyTo(renaming.from().name());
            addPossible(renaming.from(), NameRole.ANY_OBJECT, ReferenceVerb.ALTER);
            addBuilt(new QualifiedName(name.parts(), "", renaming.from().end()), false);
        }
    }

    void declareParameter(Tokens tokens, int position) {
        declare(tokens, position);
        parameters.add(Identifiers.key(tokens.text(position)));
    }

    boolean isParameter(String key) {
        return parameters.contains(key);
    }

    /** Whether so many more characters of dynamic SQL may be worked on. */
    boolean spend(long characters) {
        boolean allowed = characters <= textAllowance;
        textAllowance -= allowed ? characters : 0;
        return allowed;
    }

    /** Runs the scan of a text that the definition puts together. */
    void addDynamic(Runnable scan) {
        if (textDepth == DEEPEST_TEXT) {
            addDoubt(ScanDoubt.DYNAMIC_SQL);
            return;
        }
        textDepth++;
        scan.run();
        textDepth--;
    }

    void addDoubt(ScanDoubt doubt) {
        doubts.add(textDepth > 0 ? ScanDoubt.DYNAMIC_SQL : doubt);
    }

    ScanResult finish(NameScope scope) {
        List<String> routinePath = scope.routinePath().isEmpty()
                ? scope.searchPath()
                : Stream.concat(scope.routinePath().stream(), scope.searchPath().stream())
                        .toList();
        Set<SqlReference> references = new LinkedHashSet<>();
        for (FoundName each : found) {
            Name name = isOfPipeline(each.name) ? Name.of(each.name.name().simple()) : each.name.name();
            List<String> searchPath =
                    each.role == NameRole.ROUTINE || each.role == NameRole.TYPE ? routinePath : scope.searchPath();
            if (dialect.has(DialectTrait.IDENTIFIER_CLAUSE) && name.simple().startsWith(":")) {
                addDoubt(ScanDoubt.DYNAMIC_SQL);
            } else if (!isOwn(each, name) && !(each.dynamic && name.qualified().indexOf(TextValue.GAP) >= 0)) {
                boolean certain = each.certain
                        && !isPath(each.name)
                        && !(inModule && each.role == NameRole.ROUTINE && each.name.isSimple())
                        && !arrayPaths.mayBePath(each.name)
                        && (ownTables.isEmpty() || !ownTables.contains(each.name.lastKey()));
                NameUsage usage = new NameUsage(
                        each.role,
                        certain,
                        name.schema().isEmpty() ? searchPath : List.of(),
                        mayNameOwner(each),
                        dialect.has(DialectTrait.DATABASE_CHOSEN_BY_CLIENT));
                references.add(new SqlReference(
                        name, usage, each.dynamic ? Relations.dynamic(each.verb.word) : each.verb.word));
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

    private boolean isOfPipeline(QualifiedName name) {
        return inPipeline && name.parts().size() == 2 && name.firstKey().equals("live");
    }

    private boolean isPath(QualifiedName name) {
        return dialect.has(DialectTrait.PATHS_AS_TABLES)
                && name.parts().size() == 2
                && FILE_FORMATS.contains(name.firstKey())
                && name.parts().get(1).startsWith("`");
    }

    private boolean isOwn(FoundName each, Name name) {
        if (name.isTemporary() || each.name.isDeclaredTemporary(dialect)) {
            return true;
        }
        if (each.role == NameRole.RELATION || each.role == NameRole.ANY_OBJECT) {
            return !temporaries.isEmpty()
                    && temporaries.contains(each.name.lastKey())
                    && (each.name.isSimple() || each.name.isInSessionSchema());
        }
        Set<String> hiding = each.role == NameRole.TYPE ? localTypes : each.dynamic ? dynamicLocals : locals;
        return !hiding.isEmpty() && hiding.contains(each.name.firstKey());
    }
}
