package io.waveplan.intake.scripts;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.format.FormatReader;
import io.waveplan.intake.format.OrderedTasks;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.SkipReason;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.input.UnpackingHandler;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import io.waveplan.intake.scripts.ParsedScript.ScriptDrop;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.DialectVotes;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.TextWindow;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.WordTable;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads SQL scripts. As most inputs of other formats hold scripts too, it puts off the work until it knows that it is
 * wanted, wherever a file can wait. Workers then survey the files for their dialect, and parse
 * the small ones in batches. A file in a stream that can't wait is parsed by what has been seen so far, and read again
 * if the rest of the input decides otherwise.
 */
public final class ScriptReader implements FormatReader {
    /** How mysqldump starts a line of rows, and mariadb-dump each row after the first line. */
    private static final Pattern DUMPED_ROW = Pattern.compile("(?:INSERT|REPLACE) [A-Z ]*+`[^`\\n]++` |\\([-\\d'N_]");

    /** What a small file counts as in a batch, since its size is unknown until a worker reads it. */
    private static final int CHARS_PER_FILE = 1024;

    /** How much of an archive's small files is held unread. */
    private static final long MOST_WAITING_BYTES = 16 << 20;

    /** What a statement takes for each character while it is scanned: the window, its copy and the tokens. */
    private static final int BYTES_PER_SCANNED_CHAR = 16;

    /** The extensions of no one dialect. Each dialect adds its own. */
    private static final WordTable<Boolean> EXTENSIONS = WordTable.setOf("sql ddl prc fnc trg vw viw");

    /** Other things than SQL have these too. */
    private static final WordTable<Boolean> SHARED_EXTENSIONS = WordTable.setOf("db idx seq syn tab tbl typ udf proc");

    private static final WordTable<Boolean> OF_OTHER_FORMATS = WordTable.setOf("csv tsv json jsonl ndjson xls xlsx");
    private static final WordTable<Boolean> FIRST_WORDS = WordTable.setOf(
            "create replace alter drop set use if begin declare do database select insert grant prompt rem whenever spool connect print exec start");
    private static final int WINDOW = 256 * 1024;
    /** Most files show their dialect within this, and the rest of them then isn't decoded for the survey. */
    private static final int FIRST_SURVEYED_CHARS = 4 * 1024;

    private static final int TEXT_TEST_BYTES = 256;
    private static final int SNIFFED_CHARS = 64 * 1024;

    /** Most scripts create something within this, and the rest of them then isn't parsed twice. */
    private static final int FIRST_SNIFFED_CHARS = 2 * 1024;

    /** How far a large file is searched for marks if its start has few. */
    private static final int SURVEYED_BYTES = 4 << 20;

    private final Input input;
    private final ReadContext context;
    private final RowCounts rows = new RowCounts();
    private final InputDialects dialects = new InputDialects();
    private final List<InputFile> waiting = new ArrayList<>();
    private final List<ParsedScript> scripts = new ArrayList<>();
    private final DatabaseProjects projects = new DatabaseProjects();
    private final SortedSet<String> locations = new TreeSet<>();
    private final Set<String> dbtProjects = new HashSet<>();
    private @Nullable InvalidInputException failure;
    private boolean outranked;
    /** How many of the waiting files have been surveyed. */
    private int surveyed;

    private long waitingBytes;
    private long keptBytes;
    private int objectCount;
    private int useCount;

    /** The context's dialect, if it has one, holds for every file. */
    public ScriptReader(Input input, ReadContext context) {
        this.input = input;
        this.context = context;
    }

    @Override
    public String description() {
        return "SQL scripts (.sql, .ddl and the like) with CREATE statements";
    }

    @Override
    public boolean accepts(InputFile file) throws IOException {
        projects.addIfProjectFile(file);
        if (file.fileName().equals("dbt_project.yml")) {
            dbtProjects.add(file.folder().isEmpty() ? "" : file.folder() + "/");
        }
        return isScript(file);
    }

    private static boolean isScript(InputFile file) throws IOException {
        return hasScriptExtension(file) || (mayBeScript(file) && startsLikeScript(file));
    }

    /** Lets go of the scripts, and takes no more, as another format will be planned. */
    public void discardScripts() {
        outranked = true;
        waiting.clear();
        scripts.clear();
    }

    @Override
    public void read(InputFile file) throws IOException {
        if (outranked || failure != null) {
            return;
        }
        locations.add(file.isGiven() ? file.name() : StringUtils.substringBefore(file.name(), '/'));
        try {
            if (file.isOnDisk()) {
                waiting.add(file);
            } else if (file.isSmall()) {
                hold(file);
            } else {
                survey(file).run();
                surveyWaiting();
                parseLarge(file);
            }
        } catch (InvalidInputException e) {
            // It matters only if no other format turns up.
            failure = e;
        }
    }

    @Override
    public Optional<ReadResult> finish() {
        if (outranked) {
            return Optional.empty();
        }
        if (failure != null) {
            throw failure;
        }
        Uncheck.run(this::parseWaiting);
        Uncheck.run(this::readAgainInOtherDialect);
        // A dbt project's files are templates, of which only its manifest tells what they create.
        Predicate<ParsedScript> isTemplate = script -> dbtProjects.stream().anyMatch(script.file()::startsWith);
        ScriptEstate.skip(scripts.stream().filter(isTemplate), SkipReason.DBT_TEMPLATE, rows);
        scripts.removeIf(isTemplate);
        Set<SqlDialect> known = dialects.areKnown()
                ? scripts.stream().map(ParsedScript::dialect).collect(Collectors.toSet())
                : context.dialects();
        return ScriptEstate.read(scripts, rows, projects, List.copyOf(locations), context.in(known));
    }

    /** What couldn't be read, to tell a user whose input gave no object. */
    public List<String> problems() {
        return Stream.concat(ScriptEstate.unreadableWarning(scripts).stream(), rows.totals().warnings().stream())
                .toList();
    }

    private void hold(InputFile file) throws IOException {
        waiting.add(file);
        waitingBytes += file.head().length;
        meter(0);
        if (waitingBytes > MOST_WAITING_BYTES) {
            parseWaiting();
        }
    }

    private SqlDialect dialectOf(String file) {
        return context.dialects().stream().findFirst().orElseGet(() -> dialects.of(file));
    }

    private void surveyWaiting() {
        OrderedTasks tasks = new OrderedTasks(context.workers());
        for (; surveyed < waiting.size(); surveyed++) {
            InputFile file = waiting.get(surveyed);
            tasks.add(CHARS_PER_FILE, () -> Uncheck.get(() -> survey(file)));
        }
        tasks.finish();
    }

    /** Looks at a file on any thread. What it gives has to run on the reader's own. */
    private Runnable survey(InputFile file) throws IOException {
        int head = file.head().length;

        DialectVotes votes = context.dialects().isEmpty() ? votesOf(file, head) : null;
        return () -> {
            if (votes != null) {
                dialects.add(file.name(), votes);
            }
            if (file.isOnDisk() && (!file.isSmall() || waitingBytes + head > MOST_WAITING_BYTES)) {
                file.release();
            } else if (file.isOnDisk()) {
                waitingBytes += head;
            }
            meter(0);
            context.progress().accept(objectCount);
        };
    }

    private static DialectVotes votesOf(InputFile file, int head) throws IOException {
        int bytes = Math.min(head, WINDOW);
        DialectVotes votes = ScriptParser.DIALECTS.votes(
                file.fileName(),
                new TextWindow(file.preview(bytes), Math.min(bytes + 1, FIRST_SURVEYED_CHARS), held -> {}));
        return file.isSmall() || votes.areOverwhelming()
                ? votes
                : ScriptParser.DIALECTS.votes(
                        file.fileName(), new TextWindow(file.preview(SURVEYED_BYTES), WINDOW, held -> {}));
    }

    /** At most one more pass over the input, and only where a file had to be parsed before the rest was seen. */
    private void readAgainInOtherDialect() throws IOException {
        Set<String> stale = scripts.stream()
                .filter(script -> !script.dialect().equals(dialectOf(script.file())))
                .map(ParsedScript::file)
                .collect(Collectors.toSet());
        if (stale.isEmpty()) {
            return;
        }
        scripts.removeIf(script -> stale.contains(script.file()));
        keptBytes = 0;
        objectCount = 0;
        useCount = 0;
        scripts.forEach(script -> script.creates().forEach(this::count));
        input.forEachFile(new UnpackingHandler(context.limits(), file -> {
            boolean wanted = stale.contains(file.name()) && isScript(file);
            if (wanted) {
                parseLarge(file);
            }
            return wanted;
        }));
    }

    private void parseWaiting() throws IOException {
        surveyWaiting();
        OrderedTasks tasks = new OrderedTasks(context.workers());
        // Each file is let go of as it is handed on, since it keeps the bytes that were read of it.
        while (!waiting.isEmpty()) {
            InputFile file = waiting.remove(waiting.size() - 1);
            if (file.isSmall()) {
                SqlDialect dialect = dialectOf(file.name());
                tasks.add(CHARS_PER_FILE, () -> parseSmall(file, dialect));
            } else {
                parseLarge(file);
            }
        }
        tasks.finish();
        surveyed = 0;
        waitingBytes = 0;
    }

    private Runnable parseSmall(InputFile file, SqlDialect dialect) {
        ParsedScript script = Uncheck.get(() -> parse(file, dialect, Runnable::run, held -> {}, created -> {}));
        return () -> {
            script.creates().forEach(this::count);
            scripts.add(script);
            context.progress().accept(objectCount);
        };
    }

    private void parseLarge(InputFile file) throws IOException {
        InputLimits.EntryLimits limits = context.limits().entry();
        IntConsumer beforeGrowing = held -> {
            if (held > limits.bytes()) {
                throw InvalidInputException.inFile(
                        InvalidInputException.InputFault.LIMIT_EXCEEDED,
                        file.name(),
                        String.format(
                                Locale.ROOT,
                                "a statement or value is longer than %,d characters, which is the limit (entry-size). Look for a quote or comment that isn't closed.",
                                limits.bytes()));
            }
            meter((long) BYTES_PER_SCANNED_CHAR * held);
        };
        scripts.add(parse(file, dialectOf(file.name()), context.workers(), beforeGrowing, this::count));
    }

    private void count(ScriptCreate created) {
        keptBytes += 2L * created.unit().definition().sql().length();
        useCount += created.references().size();
        meter(0);
        context.count(++objectCount, useCount);
    }

    private void meter(long passingBytes) {
        context.limits().meter().willHold(waitingBytes + keptBytes + passingBytes);
    }

    /** Whether the name says that it is a script. */
    private static boolean hasScriptExtension(InputFile file) {
        String extension = extension(file);
        return EXTENSIONS.contains(extension)
                || (ScriptParser.DIALECTS.hasExtension(extension) && !ScriptParser.DIALECTS.sharesExtension(extension));
    }

    /** Whether it is worth a look, as the user chose it or its name may be a script's. */
    private static boolean mayBeScript(InputFile file) {
        return SHARED_EXTENSIONS.contains(extension(file))
                || ScriptParser.DIALECTS.sharesExtension(extension(file))
                || (file.isGiven() && !OF_OTHER_FORMATS.contains(extension(file)));
    }

    /** Whether it starts as a script does, and soon creates something. A table may hold a CREATE, but starts with its header. */
    private static boolean startsLikeScript(InputFile file) throws IOException {
        return startsLikeScript(file, FIRST_SNIFFED_CHARS)
                || (file.head().length > FIRST_SNIFFED_CHARS && startsLikeScript(file, SNIFFED_CHARS));
    }

    private static boolean startsLikeScript(InputFile file, int chars) throws IOException {
        TextWindow start = new TextWindow(file.preview(WINDOW), chars, held -> {}).visible();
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
    private static ParsedScript parse(
            InputFile file,
            SqlDialect dialect,
            Executor workers,
            IntConsumer beforeGrowing,
            Consumer<ScriptCreate> listener)
            throws IOException {
        int size = file.isSmall() ? file.head().length + 1 : WINDOW;
        if (!isText(file)) {
            ParsedScript none = new ParsedScript(file.name(), dialect);
            none.cannotRead(1, "it is not text; for UTF-16 without a byte order mark, give the option encoding");
            return none;
        }
        try (Reader text = file.text(dialect.has(DialectTrait.BINARY_ROWS) ? DUMPED_ROW : null)) {
            return ScriptParser.parse(
                    file.name(), new TextWindow(text, size, beforeGrowing), dialect, workers, listener);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Only a zero byte can be part of a NUL character, so most files need no decoding for this. */
    private static boolean isText(InputFile file) throws IOException {
        byte[] head = file.head();
        return !ArrayUtils.contains(Arrays.copyOf(head, Math.min(head.length, TEXT_TEST_BYTES)), (byte) 0)
                || new TextWindow(file.preview(TEXT_TEST_BYTES), TEXT_TEST_BYTES, held -> {}).isText();
    }

    private static String extension(InputFile file) {
        return StringUtils.substringAfterLast(file.fileName(), '.').toLowerCase(Locale.ROOT);
    }
}
