package io.waveplan.sql.references;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.NameRole;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.QualifiedName;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Finds what only the clauses of cloud warehouses name: stages, file formats, streams, tasks, tags, policies and models. */
final class CloudClauseScanner {

    private enum CloudClause {
        COPY_INTO(DialectTrait.COPY_INTO),
        LOAD_DATA(DialectTrait.MODELS),
        MODEL(DialectTrait.MODELS),
        FILE_FORMAT(DialectTrait.STAGES_AND_STREAMS),
        STREAM_FUNCTION(DialectTrait.STAGES_AND_STREAMS),
        EXECUTE(DialectTrait.STAGES_AND_STREAMS),
        GETNEXTVAL(DialectTrait.STAGES_AND_STREAMS),
        TAG(DialectTrait.TAGS_AND_SHARED_POLICIES),
        POLICY(DialectTrait.TAGS_AND_SHARED_POLICIES),
        REPLICA(DialectTrait.CLOUD_TABLES),
        SEMANTIC_VIEW(DialectTrait.CLOUD_TABLES);

        private final DialectTrait trait;

        CloudClause(DialectTrait trait) {
            this.trait = trait;
        }
    }

    private static final WordTable<CloudClause> CLAUSES = new WordTable<CloudClause>()
            .put(CloudClause.COPY_INTO, "copy")
            .put(CloudClause.LOAD_DATA, "load")
            .put(CloudClause.MODEL, "model")
            .put(CloudClause.FILE_FORMAT, "file_format format_name")
            .put(CloudClause.STREAM_FUNCTION, "system$stream_has_data")
            .put(CloudClause.EXECUTE, "execute")
            .put(CloudClause.GETNEXTVAL, "getnextval")
            .put(CloudClause.TAG, "tag")
            .put(CloudClause.POLICY, "policy")
            .put(CloudClause.REPLICA, "replica")
            .put(CloudClause.SEMANTIC_VIEW, "semantic_view");

    private static final WordTable<Boolean> KINDS_OF_POLICY = WordTable.setOf("masking access aggregation projection");
    private static final WordTable<Boolean> NO_USE_OF_POLICY =
            WordTable.setOf("create replace alter drop unset apply on describe");

    private final Tokens tokens;
    private final ReferenceCollector references;
    private final boolean hasStages;
    private final boolean hasSequences;
    private final boolean hasClauses;

    /** Whether NEXTVAL may be the column of a {@code TABLE(GETNEXTVAL(ids))}. */
    private final boolean hasNextvalColumn;

    CloudClauseScanner(Tokens tokens, ReferenceCollector references) {
        this.tokens = tokens;
        this.references = references;
        this.hasStages = tokens.dialect().has(DialectTrait.STAGES_AND_STREAMS);
        this.hasSequences = tokens.dialect().has(DialectTrait.SEQUENCE_PSEUDOCOLUMNS);
        this.hasNextvalColumn =
                hasStages && IntStream.range(0, tokens.size()).anyMatch(at -> tokens.is(at, "getnextval"));
        this.hasClauses = tokens.dialect().mayHave(DialectTrait.CLOUD_TABLES)
                || tokens.dialect().has(DialectTrait.COPY_INTO);
    }

    /** Reads what starts at a position, and gives the position after it; the same one if others may read it too. */
    int read(int at) {
        if (hasStages && tokens.isAny(at, Token.VARIABLE, Token.STRING)) {
            stage(at);
        } else if (hasSequences && tokens.is(at + 1, Token.DOT) && tokens.isName(at) && !tokens.is(at - 1, Token.DOT)) {
            sequence(at);
        }
        CloudClause clause = hasClauses ? tokens.lookUp(at, CLAUSES) : null;
        if (clause == null || !tokens.dialect().mayHave(clause.trait)) {
            return at;
        }
        return switch (clause) {
            case COPY_INTO -> tokens.is(at + 1, Token.INTO) ? copyInto(at + 2) : at;
            case LOAD_DATA ->
                tokens.is(at + 1, "data") && (tokens.is(at + 2, Token.INTO) || tokens.is(at + 2, "overwrite"))
                        ? load(at + 3)
                        : at;
            case MODEL ->
                tokens.is(at - 1, Token.OPEN_PAREN)
                                && tokens.is(at - 3, Token.DOT)
                                && tokens.at(at + 1).isPlainName()
                        ? relation(at + 1, ReferenceVerb.SELECT)
                        : at;
            case FILE_FORMAT -> fileFormat(at);
            case STREAM_FUNCTION ->
                tokens.is(at + 2, Token.STRING) ? named(at + 2, NameRole.RELATION, ReferenceVerb.REFERENCE, at) : at;
            case EXECUTE -> tokens.is(at + 1, "task") ? named(at + 2, NameRole.TASK, ReferenceVerb.CALL, at) : at;
            case GETNEXTVAL -> {
                if (tokens.is(at + 1, Token.OPEN_PAREN)) {
                    named(at + 2, NameRole.SEQUENCE, ReferenceVerb.SEQUENCE, at);
                }
                yield at;
            }
            case TAG -> tags(at);
            case POLICY -> policy(at);
            case REPLICA ->
                tokens.is(at - 1, Token.AS) && tokens.is(at + 1, Token.OF) ? relation(at + 2, ReferenceVerb.CLONE) : at;
            case SEMANTIC_VIEW -> {
                if (tokens.is(at + 1, Token.OPEN_PAREN)) {
                    relation(at + 2, ReferenceVerb.SELECT);
                }
                yield at;
            }
        };
    }

    /** Reads a stretch that the other scanners skip, such as a view's columns. */
    void readBetween(int from, int to) {
        int at = from;
        while (hasClauses && at < Math.min(to, tokens.size())) {
            at = Math.max(at + 1, read(at));
        }
    }

    /** Reads {@code ON TABLE t}, or the same of a view, a stage or another kind of table. */
    int stream(int from) {
        int on = tokens.find(from, Token.ON);
        int kind = DdlHeader.kindPosition(tokens, on + 1);
        NameRole role = tokens.is(kind, "stage") ? NameRole.STAGE : NameRole.RELATION;
        named(kind + 1, role, ReferenceVerb.STREAM, from);
        return tokens.size();
    }

    /** Reads the tasks that a task runs after, and gives the position of its condition or statement. */
    int task(int from) {
        int at = from;
        for (; at < tokens.size() && !tokens.isAny(at, Token.WHEN, Token.AS); at = tokens.after(at)) {
            if (tokens.is(at, Token.AFTER) && !tokens.is(at - 1, "remove")) {
                do {
                    at = named(at + 1, NameRole.TASK, ReferenceVerb.AFTER, at + 1);
                } while (tokens.is(at, Token.COMMA));
                at--;
            } else if (tokens.is(at, "finalize") && tokens.is(at + 1, Token.EQUALS)) {
                named(at + 2, NameRole.TASK, ReferenceVerb.AFTER, at);
            }
        }
        return tokens.is(at - 1, Token.EXECUTE) ? task(at + 1) : at;
    }

    /** Reads {@code TABLES (o AS orders PRIMARY KEY (id), items)}. The other clauses name only these. */
    int semanticView(int from) {
        int open = tokens.find(from, Token.OPEN_PAREN);
        for (int at = open; at < tokens.after(open) - 1; at = tokens.find(at + 1, Token.COMMA, Token.CLOSE_PAREN)) {
            relation(tokens.is(at + 2, Token.AS) ? at + 3 : at + 1, ReferenceVerb.SELECT);
        }
        return tokens.size();
    }

    /** {@code @~} is the user's own stage, and {@code @%orders} a table's. In a string, it may as well be any text. */
    private void stage(int at) {
        boolean quoted = tokens.is(at, Token.STRING);
        String location = quoted ? tokens.stringValue(at) : tokens.text(at);
        if (!location.startsWith("@")) {
            return;
        }
        String stage = StringUtils.substringBefore(location.substring(1), '/');
        QualifiedName name = QualifiedName.inText(stage.replace("%", ""), tokens.dialect());
        NameRole role = stage.contains("%") ? NameRole.RELATION : NameRole.STAGE;
        if (name != null && (!quoted || tokens.isAny(at - 1, Token.FROM, Token.INTO))) {
            references.add(name, role, ReferenceVerb.STAGE);
        } else if (name != null) {
            references.addPossible(name, role, ReferenceVerb.STAGE);
        }
    }

    private void sequence(int at) {
        QualifiedName name = QualifiedName.at(tokens, at);
        if (!name.isSimple() && name.lastKey().equals("nextval")) {
            ReferenceVerb verb = tokens.is(at - 1, Token.DEFAULT) ? ReferenceVerb.DEFAULT : ReferenceVerb.SEQUENCE;
            if (hasNextvalColumn) {
                references.addPossible(name.withoutLast(), NameRole.SEQUENCE, verb);
            } else {
                references.add(name.withoutLast(), NameRole.SEQUENCE, verb);
            }
        }
    }

    /** Rows go from files into a table, or from a table into files. */
    private int copyInto(int at) {
        if (tokens.isName(at)) {
            return relation(at, ReferenceVerb.INSERT);
        }
        if (tokens.is(at + 1, Token.FROM)) {
            relation(at + 2, ReferenceVerb.SELECT);
        }
        return at;
    }

    /** It creates the table if there is none. */
    private int load(int from) {
        int at = tokens.skip(from, Token.TEMPORARY, Token.TABLE);
        if (tokens.isName(at)) {
            references.declareTable(QualifiedName.at(tokens, at), at > from);
        }
        return relation(at, ReferenceVerb.INSERT);
    }

    /** A column may be called so too, and be compared with a string. */
    private int fileFormat(int at) {
        boolean argument = tokens.isSymbol(at + 2, '>');
        boolean compares = tokens.isAny(at - 1, Token.WHERE, Token.AND, Token.OR, Token.WHEN, Token.ON)
                || (tokens.is(at - 1, Token.SET) && !tokens.is(0, Token.ALTER));
        return tokens.is(at + 1, Token.EQUALS) && !compares && hasStages
                ? named(argument ? at + 3 : at + 2, NameRole.FILE_FORMAT, ReferenceVerb.FILE_FORMAT, at)
                : at;
    }

    /** Reads {@code TAG (a = 'x', b = 'y')}, which goes without parentheses after SET. */
    private int tags(int word) {
        int at = word;
        int name = tokens.is(word + 1, Token.OPEN_PAREN) ? word + 2 : tokens.is(word - 1, Token.SET) ? word + 1 : -1;
        while (tokens.isName(name) && tokens.is(QualifiedName.at(tokens, name).end(), Token.EQUALS)) {
            int end = references.addAt(tokens, name, NameRole.TAG, ReferenceVerb.TAG);
            name = tokens.is(end + 2, Token.COMMA) ? end + 3 : -1;
            at = word + 1;
        }
        return at;
    }

    private int policy(int at) {
        int before = tokens.is(at - 1, "access") ? at - 3 : at - 2;
        return tokens.isIn(at - 1, KINDS_OF_POLICY) && !tokens.isIn(before, NO_USE_OF_POLICY)
                ? named(at + 1, NameRole.POLICY, ReferenceVerb.POLICY, at)
                : at;
    }

    private int relation(int at, ReferenceVerb verb) {
        return references.addAt(tokens, at, NameRole.RELATION, verb);
    }

    /** Adds a name that may be in a string, and gives the position after it, or the other one if there is none. */
    private int named(int at, NameRole role, ReferenceVerb verb, int otherwise) {
        boolean quoted = tokens.is(at, Token.STRING);
        QualifiedName name =
                quoted ? QualifiedName.inString(tokens, at) : tokens.isName(at) ? QualifiedName.at(tokens, at) : null;
        if (name == null) {
            return otherwise;
        }
        references.add(name, role, verb);
        // The parenthesis before a function's argument is still to be read.
        return quoted ? otherwise : name.end();
    }
}
