package io.waveplan.sql.ddl;

import io.waveplan.estate.Name;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An ALTER: the object that it is about, and what its actions do. */
public final class AlterStatement {
    private static final WordTable<Boolean> ACTIONS =
            WordTable.setOf("add drop alter validate set enable disable cluster replica");
    private static final WordTable<Boolean> CONSTRAINTS = WordTable.setOf("constraint foreign primary unique check");
    private static final WordTable<Boolean> CONSTRAINT_CHANGES = WordTable.setOf("drop validate alter check nocheck");
    private static final WordTable<Boolean> MAINTENANCE =
            WordTable.setOf("owner cluster rebuild switch shrink truncate exchange append");
    private static final WordTable<Boolean> SWITCHES = WordTable.setOf("enable disable");
    private static final WordTable<Boolean> REMOVALS = WordTable.setOf("drop rename detach");

    private final Tokens tokens;

    /** The position of the object's name. */
    private final int subject;

    private final int firstAction;

    /**
     * An ALTER in two parts.
     *
     * @param now what can be done to an empty table
     * @param later the statements that wait for the rows
     * @param affectsDeferred whether it may rename, drop or validate what is deferred already, which then has to go first
     */
    public record AlterSplit(Optional<String> now, List<String> later, boolean affectsDeferred) {}

    /** Something on a table, with its name as it is written. */
    public record NamedPart(ObjectKind kind, String name) {}

    private AlterStatement(Tokens tokens, int subject, int firstAction) {
        this.tokens = tokens;
        this.subject = subject;
        this.firstAction = firstAction;
    }

    /** Reads an ALTER of any kind of object, planned or not; empty if the statement is none, or names nothing. */
    public static Optional<AlterStatement> of(Tokens statement) {
        int kind = statement.isAny(1, Token.MATERIALIZED, Token.FOREIGN, Token.EXTERNAL) ? 2 : 1;
        int subject = statement.skipPhrase(statement.skipPhrase(kind + 1, "if", "exists"), "only");
        boolean named = statement.is(0, Token.ALTER)
                && statement.at(kind).isWord()
                && !statement.isAny(subject, Token.OPEN_PAREN, Token.END_OF_TEXT);
        if (!named) {
            return Optional.empty();
        }
        // A policy, rule or trigger is named with its table, and a routine with its parameters.
        int end = statement.endOfName(subject);
        int action = statement.is(end, Token.ON) ? statement.endOfName(end + 1) : statement.skipParentheses(end);
        return Optional.of(new AlterStatement(statement, subject, Math.min(action, statement.size())));
    }

    /** What the ALTER of a table or type does to that object. */
    public static AlterEffect effectOf(Tokens statement, DdlHeader header) {
        int action = skipWithCheck(statement, header.end());
        boolean enables = statement.is(action, Token.CHECK);
        if (enables || statement.is(action, "nocheck")) {
            return statement.is(action + 2, Token.ALL)
                    ? AlterEffect.INCIDENTAL
                    : enables ? AlterEffect.ENABLES_CONSTRAINT : AlterEffect.DISABLES_CONSTRAINT;
        }
        if (isIncidental(statement, action)
                || (header.kind() == ObjectKind.TYPE
                        && statement.dialect().has(DialectTrait.ALTER_TYPE_IS_MAINTENANCE))) {
            return AlterEffect.INCIDENTAL;
        }
        boolean removes = statement.isIn(action, REMOVALS)
                || statement.occursFrom(action, Token.DROP)
                || (statement.isIn(action, SWITCHES) && statement.is(action + 1, Token.CONSTRAINT));
        // What also adds something is no teardown.
        if (removes && !statement.occursFrom(action, Token.ADD)) {
            return AlterEffect.REMOVES;
        }
        return statement.contains(Token.REFERENCES) ? AlterEffect.ADDS_FOREIGN_KEY : AlterEffect.ADDS;
    }

    private static boolean isIncidental(Tokens statement, int action) {
        boolean ofTriggers = statement.isIn(action, SWITCHES)
                && (statement.isAny(action + 1, Token.TRIGGER, Token.ALL)
                        || statement.is(action + 2, Token.TRIGGER)
                        || statement.is(action + 1, "keys")
                        || statement.is(action + 1, "rule")
                        || statement.is(action + 2, "rule"));
        boolean byIndex = statement.is(action, "replica") && statement.is(action + 2, Token.USING);
        return ofTriggers
                || byIndex
                || (statement.isIn(action, MAINTENANCE) && !statement.occursFrom(action, Token.COMMA));
    }

    /** The position after {@code WITH CHECK} or {@code WITH NOCHECK}, if that stands here. */
    private static int skipWithCheck(Tokens statement, int action) {
        return statement.is(action, Token.WITH) ? action + 2 : action;
    }

    public Name subject() {
        return Identifiers.parse(tokens.text(subject, Math.min(tokens.endOfName(subject), tokens.size()) - 1));
    }

    /** Whether it may take data or definitions from objects other than its subject. */
    public boolean reachesOtherObjects() {
        for (int at = firstAction; at < tokens.size(); at++) {
            boolean cascades = tokens.is(at, "cascade") && !tokens.isAny(at - 1, Token.DELETE, Token.UPDATE);
            if (cascades || tokens.isPhrase(at, "swap", "with") || tokens.isPhrase(at, "exchange", "partition")) {
                return true;
            }
        }
        return false;
    }

    /** Whether its one action adds or validates a constraint, or adds a partition or a sequence's owner. */
    public boolean onlyAdds() {
        int action = skipWithCheck(tokens, firstAction);
        boolean adds = (tokens.is(action, Token.ADD) && tokens.isIn(action + 1, CONSTRAINTS))
                || tokens.isPhrase(firstAction, "validate", "constraint")
                || setsOwningColumn()
                || tokens.is(firstAction, Token.ATTACH);
        return adds && !tokens.occursFrom(firstAction, Token.COMMA);
    }

    /** Whether it changes only the owner, or nothing that lasts. */
    public boolean isMaintenance() {
        return tokens.isIn(firstAction, MAINTENANCE) || tokens.is(firstAction, "compile");
    }

    public boolean isOfTable() {
        return tokens.is(1, Token.TABLE);
    }

    /** Whether a statement names a constraint or an identity's sequence so. */
    public static boolean namesKeyOrSequence(Tokens statement, String key) {
        return IntStream.range(1, statement.size())
                .filter(at -> statement.is(at - 1, Token.CONSTRAINT) || statement.isPhrase(at - 2, "sequence", "name"))
                .anyMatch(at -> statement.isName(at)
                        && QualifiedName.at(statement, at).lastKey().equals(key));
    }

    public boolean setsOwningColumn() {
        return tokens.isPhrase(firstAction, "owned", "by");
    }

    public boolean attachesPartition() {
        return tokens.isPhrase(firstAction, "attach", "partition");
    }

    /** The trigger or rule that its one action switches, or the index that it puts to use. */
    public Optional<NamedPart> namedPart() {
        if (tokens.isIn(firstAction, SWITCHES)) {
            // ENABLE may be followed by REPLICA or ALWAYS.
            int kind = tokens.skipPhrase(tokens.skipPhrase(firstAction + 1, "replica"), "always");
            return lastNameAfter(kind, "trigger")
                    .map(name -> new NamedPart(ObjectKind.TRIGGER, name))
                    .or(() -> lastNameAfter(kind, "rule").map(name -> new NamedPart(ObjectKind.RULE, name)));
        }
        return lastNameAfter(firstAction, "cluster", "on")
                .or(() -> lastNameAfter(firstAction, "replica", "identity", "using", "index"))
                .map(name -> new NamedPart(ObjectKind.INDEX, name));
    }

    /** The name that an object has after this statement about it. */
    public Name nameAfter(Name before) {
        Name name = lastNameAfter(firstAction, "rename", "to")
                .map(Identifiers::parse)
                .or(() -> lastNameAfter(firstAction, "set", "schema")
                        .map(schema -> Name.of(before.database(), schema, before.simple())))
                .orElse(before);
        return name.schema().isEmpty() ? Name.of(before.database(), before.schema(), name.simple()) : name;
    }

    /** The name that ends the statement, if the words before it stand at a position. */
    private Optional<String> lastNameAfter(int at, String... words) {
        int name = at + words.length;
        return tokens.isPhrase(at, words) && name < tokens.size() && tokens.endOfName(name) == tokens.size()
                ? Optional.of(tokens.textFrom(name))
                : Optional.empty();
    }

    /**
     * Parts the actions that need a table's rows from the others.
     *
     * @param deferred the earlier statements that wait
     * @param liftKeys whether to take the foreign key out of a new column too
     */
    public AlterSplit split(List<Tokens> deferred, boolean liftKeys) {
        String head = tokens.textBetween(-1, firstAction);
        List<String> now = new ArrayList<>();
        List<String> later = new ArrayList<>();
        boolean affectsDeferred = false;
        int action = firstAction;
        while (action <= tokens.size()) {
            int end = endOfAction(action);
            String text = textOfAction(action, end);
            if (needsRows(action, end) || changesConstraintOf(deferred, action)) {
                later.add(head + text.strip());
            } else if (liftKeys && tokens.is(action, Token.ADD)) {
                int column = tokens.skipPhrase(tokens.skipPhrase(action + 1, "column"), "if", "not", "exists");
                InlineForeignKeys keys = InlineForeignKeys.ofList(tokens, column - 1, end);
                keys.constraints().forEach(key -> later.add(head + "ADD " + key));
                now.add(textOfAction(action, column - 1) + tokens.text(column - 1) + keys.rest());
            } else {
                affectsDeferred |= mayAffect(deferred, action, end);
                now.add(text);
            }
            action = end + 1;
        }
        return new AlterSplit(
                now.isEmpty() ? Optional.empty() : Optional.of(head + String.join(",", now)), later, affectsDeferred);
    }

    /** With the white space and comments around it, but for those before the first action, which the head has. */
    private String textOfAction(int action, int end) {
        String text = tokens.textBetween(action - 1, end);
        return action == firstAction
                ? text.substring(tokens.textBetween(action - 1, action).length())
                : text;
    }

    /** Some dialects list several columns after one ADD, so not every comma ends an action. */
    private int endOfAction(int action) {
        int comma = tokens.find(action, Token.COMMA);
        while (comma < tokens.size() && !tokens.isIn(comma + 1, ACTIONS)) {
            comma = tokens.find(comma + 1, Token.COMMA);
        }
        return Math.min(comma, tokens.size());
    }

    private boolean needsRows(int action, int end) {
        int add = skipWithCheck(tokens, action);
        return tokens.is(add, Token.ADD)
                && (tokens.isPhrase(InlineForeignKeys.skipConstraintName(tokens, add + 1), "foreign", "key")
                        || tokens.isPhrase(end - 2, "not", "valid"));
    }

    private boolean changesConstraintOf(List<Tokens> statements, int action) {
        int name = tokens.skipPhrase(action + 2, "if", "exists");
        return tokens.isIn(action, CONSTRAINT_CHANGES)
                && tokens.is(action + 1, Token.CONSTRAINT)
                && name < tokens.size()
                && statements.stream().anyMatch(statement -> addsConstraint(statement, keyAt(tokens, name)));
    }

    private static boolean addsConstraint(Tokens statement, String key) {
        return IntStream.range(0, statement.size() - 2)
                .anyMatch(at -> statement.isPhrase(at, "add", "constraint")
                        && keyAt(statement, at + 2).equals(key));
    }

    private static String keyAt(Tokens statement, int name) {
        return Identifiers.key(statement.text(name, statement.endOfName(name) - 1));
    }

    private boolean mayAffect(List<Tokens> deferred, int action, int end) {
        if (deferred.isEmpty()) {
            return false;
        }
        int column = tokens.skipPhrase(tokens.skipPhrase(action + 1, "column"), "if", "exists");
        boolean ofColumn = (tokens.is(action, "drop") || tokens.is(action, "rename"))
                && tokens.isName(column)
                && (tokens.is(action + 1, Token.COLUMN) || column + 1 == end || tokens.is(column + 1, Token.TO));
        if (ofColumn) {
            String key = keyAt(tokens, column);
            return deferred.stream()
                    .anyMatch(earlier -> IntStream.range(0, earlier.size())
                            .anyMatch(at -> Identifiers.key(earlier.text(at)).equals(key)));
        }
        return tokens.is(action, "rename")
                || tokens.is(action, "drop")
                || tokens.is(action, "validate")
                || tokens.isPhrase(action, "alter", "constraint")
                || tokens.isPhrase(action, "set", "schema");
    }

    /** What an ALTER does to its table or type, which decides whether it is part of that object's text. */
    public enum AlterEffect {
        ADDS,
        ADDS_FOREIGN_KEY,
        /** It only drops or renames, which makes sense only at its place in a sequence. */
        REMOVES,
        DISABLES_CONSTRAINT,
        /** SSMS writes one after each foreign key, where it changes nothing. */
        ENABLES_CONSTRAINT,
        /** Maintenance, ownership, or a setting that names an index or trigger, which is created after its table. */
        INCIDENTAL
    }
}
