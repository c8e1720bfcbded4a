package io.waveplan.intake.scripts;

import io.waveplan.estate.Phase;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.sql.lexer.CreateWords;
import io.waveplan.sql.lexer.CreateWords.CreateLook;
import io.waveplan.sql.lexer.CreateWords.CreateWord;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Accounts for every CREATE that {@link CreateWords} finds in one script. One that starts a statement stays open until
 * the builder gives a definition or a reason for its line, so that a statement which the builder loses is reported too.
 */
final class CreateCounts {
    private static final WordTable<Boolean> ENDS_OF_NO_BLOCK = WordTable.setOf("if loop while for repeat");

    private final ParsedScript script;
    private final SortedMap<Integer, Integer> openByLine = new TreeMap<>();

    CreateCounts(ParsedScript script) {
        this.script = script;
    }

    /** Counts those before the offset, which are in no definition. */
    void passedOver(CreateWords words, long before) {
        for (CreateWord word = words.takeBefore(before); word != null; word = words.takeBefore(before)) {
            count(word, reasonOutsideRoutine(word));
        }
    }

    /** Counts the rest of a script, which takes a migration back. */
    void undone(CreateWords words, long before) {
        for (CreateWord word = words.takeBefore(before); word != null; word = words.takeBefore(before)) {
            count(word, SkipReason.UNDO);
        }
    }

    /** Counts those of a statement that is handed to the builder, and which starts on a line and ends before an offset. */
    void statement(CreateWords words, Tokens statement, int line, long before) {
        if (statement.is(0, Token.CREATE) && words.takeBefore(before) != null) {
            script.rows().countRead();
            openByLine.merge(line, 1, Integer::sum);
        }
        CreateWord word = words.takeBefore(before);
        if (word == null) {
            return;
        }
        boolean routine = isRoutine(statement);
        int inBody = routine ? createsBeforeEnd(statement) : 0;
        for (; word != null; word = words.takeBefore(before)) {
            boolean afterEnd = word.token() == Token.CREATE && inBody-- <= 0 && word.look() == CreateLook.UNINDENTED;
            boolean ofRoutine =
                    routine && !afterEnd && word.token() != Token.COMMENT_TEXT && word.token() != Token.UNCLOSED;
            count(word, ofRoutine ? SkipReason.IN_ROUTINE : reasonOutsideRoutine(word));
        }
    }

    /** The statement on this line gives no object, for a reason. */
    void skipped(SkipReason reason, int line) {
        if (close(line)) {
            script.rows().countSkipped(reason, script.file(), line);
        }
    }

    /** What becomes of the definitions is known only once all scripts are read. One without a CREATE counts as if it had one. */
    void finish() {
        for (ParsedScript.ScriptCreate created : script.creates()) {
            if (!close(created.unit().definition().line())) {
                script.rows().countRead();
            }
        }
        while (!openByLine.isEmpty()) {
            skipped(SkipReason.NOT_UNDERSTOOD, openByLine.firstKey());
        }
    }

    private boolean close(int line) {
        boolean open = openByLine.containsKey(line);
        openByLine.computeIfPresent(line, (same, count) -> count == 1 ? null : count - 1);
        return open;
    }

    private void count(CreateWord word, SkipReason reason) {
        script.rows().countRead();
        script.rows().countSkipped(reason, script.file(), word.line());
    }

    private static SkipReason reasonOutsideRoutine(CreateWord word) {
        return switch (word.token()) {
            case UNCLOSED -> SkipReason.UNREADABLE;
            case COMMENT_TEXT ->
                word.look() == CreateLook.IN_VERSIONED_COMMENT ? SkipReason.NOT_UNDERSTOOD : SkipReason.IN_COMMENT;
            case STRING, QUOTED -> word.look() == CreateLook.OTHER ? SkipReason.NO_STATEMENT : SkipReason.IN_QUOTES;
            default -> word.look() == CreateLook.OTHER ? SkipReason.NO_STATEMENT : SkipReason.NOT_UNDERSTOOD;
        };
    }

    private static boolean isRoutine(Tokens statement) {
        DdlHeader header = DdlHeader.of(statement);
        return header != null
                && !header.kind().isTable()
                && header.kind() != ObjectKind.INDEX
                && header.kind().type().phase() != Phase.VIEW;
    }

    /** How many lie before the END of the routine's first block. In the wrong dialect, a routine runs on after that. */
    private static int createsBeforeEnd(Tokens routine) {
        int creates = 0;
        int depth = 0;
        for (int at = 1; at < routine.size(); at++) {
            if (routine.is(at, Token.CREATE)) {
                creates++;
            } else if (routine.is(at, Token.BEGIN)
                    || (depth > 0 && routine.is(at, Token.CASE) && !routine.is(at - 1, Token.END))) {
                depth++;
            } else if (depth > 0
                    && routine.is(at, Token.END)
                    && !routine.isIn(at + 1, ENDS_OF_NO_BLOCK)
                    && --depth == 0) {
                break;
            }
        }
        return creates;
    }
}
