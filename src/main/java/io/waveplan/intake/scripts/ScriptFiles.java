package io.waveplan.intake.scripts;

import io.waveplan.intake.input.EncodedText;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.intake.scripts.ParsedScript.ScriptDrop;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.TextWindow;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.WordTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.commons.lang3.StringUtils;

/** Says which files are scripts, and opens them as text. */
final class ScriptFiles {
    private static final WordTable<Boolean> EXTENSIONS = WordTable.setOf("""
            db mcr idx jix sql ddl tsql pgsql psql pls plsql pks pkb pkh pck pkg plb spc bdy tps tpb typ prc proc fnc udf trg vw viw tab tbl seq syn
            bteq btq spl""");

    /** Other things than SQL have these too. */
    private static final WordTable<Boolean> SHARED_EXTENSIONS =
            WordTable.setOf("db mcr idx jix pkg pck pls spc spl seq syn tab tbl typ tps udf proc");

    private static final WordTable<Boolean> OF_OTHER_FORMATS = WordTable.setOf("csv tsv json jsonl ndjson xls xlsx");
    private static final WordTable<Boolean> FIRST_WORDS = WordTable.setOf(
            "create replace alter drop set use if begin declare do database select insert grant prompt rem whenever spool connect print exec start");
    private static final int WINDOW = 256 * 1024;
    private static final int SNIFFED_CHARS = 64 * 1024;

    private ScriptFiles() {}

    /** Whether the name says that it is a script. */
    static boolean hasScriptExtension(InputFile file) {
        String extension = extension(file);
        return EXTENSIONS.contains(extension) && !SHARED_EXTENSIONS.contains(extension);
    }

    /** Whether it is worth a look, as the user chose it or its name may be a script's. */
    static boolean mayBeScript(InputFile file) {
        return SHARED_EXTENSIONS.contains(extension(file))
                || (file.isGiven() && !OF_OTHER_FORMATS.contains(extension(file)));
    }

    /** Whether it starts as a script does, and soon creates something. A table may hold a CREATE, but starts with its header. */
    static boolean startsLikeScript(InputFile file) throws IOException {
        TextWindow start =
                new TextWindow(reader(new ByteArrayInputStream(file.head())), SNIFFED_CHARS, held -> {}).visible();
        Lexer lexer = Lexer.lenient(start, SqlDialect.GENERIC);
        Token first = lexer.next();
        boolean command =
                first == Token.DOT || first == Token.SEPARATOR || lexer.charAt(0) == '\\' || lexer.charAt(0) == ':';
        if (!start.isText() || !(command || lexer.lookUp(FIRST_WORDS) != null) || lexer.peek() == Token.COMMA) {
            return false;
        }
        ParsedScript script = ScriptParser.parse(file.name(), start);
        return script.statements().stream().anyMatch(statement -> !(statement instanceof ScriptDrop));
    }

    /**
     * Reads a script. Of a large one, only the statement at hand is held.
     *
     * @param beforeGrowing told the characters of a statement or value that outgrows the window
     */
    static ParsedScript parse(
            InputFile file, Executor workers, IntConsumer beforeGrowing, Consumer<ScriptCreate> listener)
            throws IOException {
        try (InputStream content = file.isSmall() ? new ByteArrayInputStream(file.head()) : file.open()) {
            TextWindow window =
                    new TextWindow(reader(content), file.isSmall() ? file.head().length + 1 : WINDOW, beforeGrowing);
            if (window.isText()) {
                return ScriptParser.parse(file.name(), window, workers, listener);
            }
            ParsedScript none = new ParsedScript(file.name());
            none.cannotRead(1, "it is not text in UTF-8, or in UTF-16 with a byte order mark");
            return none;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static Reader reader(InputStream content) throws IOException {
        EncodedText text = EncodedText.of(content);
        return new InputStreamReader(text.bytes(), text.charset());
    }

    private static String extension(InputFile file) {
        return StringUtils.substringAfterLast(file.fileName(), '.');
    }
}
