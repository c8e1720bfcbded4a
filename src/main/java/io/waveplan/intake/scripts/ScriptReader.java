package io.waveplan.intake.scripts;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.format.FormatReader;
import io.waveplan.intake.format.OrderedTasks;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.scripts.ParsedScript.ScriptCreate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads SQL scripts. As most inputs of other formats hold scripts too, it puts off the work until it knows that it is
 * wanted, wherever a file can wait. Workers then parse the small files in batches.
 */
public final class ScriptReader implements FormatReader {
    /** What a small file counts as in a batch, since its size is unknown until a worker reads it. */
    private static final int CHARS_PER_FILE = 1024;

    /** How much of an archive's small files is held unread. */
    private static final long MOST_WAITING_BYTES = 16 << 20;

    /** What a statement takes for each character while it is scanned: the window, its copy and the tokens. */
    private static final int BYTES_PER_SCANNED_CHAR = 16;

    private final ReadContext context;
    private final List<InputFile> waiting = new ArrayList<>();
    private final List<ParsedScript> scripts = new ArrayList<>();
    private final DatabaseProjects projects = new DatabaseProjects();
    private final SortedSet<String> locations = new TreeSet<>();
    private final Set<String> dbtProjects = new HashSet<>();
    private @Nullable InvalidInputException failure;
    private boolean outranked;
    private long waitingBytes;
    private long keptBytes;
    private int objectCount;
    private int useCount;

    public ScriptReader(ReadContext context) {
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
        return ScriptFiles.hasScriptExtension(file)
                || (ScriptFiles.mayBeScript(file) && ScriptFiles.startsLikeScript(file));
    }

    /** Lets go of the scripts, and takes no more, as another format will be planned. */
    public void standDown() {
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
        // A dbt project's files are templates, of which only its manifest tells what they create.
        scripts.removeIf(script -> dbtProjects.stream().anyMatch(script.file()::startsWith));
        return ScriptEstate.read(scripts, projects, List.copyOf(locations), context);
    }

    /** What couldn't be read, to tell a user whose input gave no object. */
    public List<String> problems() {
        return ScriptEstate.unreadableWarning(scripts).stream().toList();
    }

    private void hold(InputFile file) throws IOException {
        waiting.add(file);
        waitingBytes += file.head().length;
        meter(0);
        if (waitingBytes > MOST_WAITING_BYTES) {
            parseWaiting();
        }
    }

    private void parseWaiting() throws IOException {
        OrderedTasks tasks = new OrderedTasks(context.workers());
        // Each file is let go of as it is handed on, since it keeps the bytes that were read of it.
        while (!waiting.isEmpty()) {
            InputFile file = waiting.remove(waiting.size() - 1);
            if (file.isSmall()) {
                tasks.add(CHARS_PER_FILE, () -> parseSmall(file));
            } else {
                parseLarge(file);
            }
        }
        tasks.finish();
        waitingBytes = 0;
    }

    private Runnable parseSmall(InputFile file) {
        ParsedScript script = Uncheck.get(() -> ScriptFiles.parse(file, Runnable::run, held -> {}, created -> {}));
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
        scripts.add(ScriptFiles.parse(file, context.workers(), beforeGrowing, this::count));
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
}
