package io.waveplan.benchmark;

import io.waveplan.estate.Estate;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Plans;
import java.io.IOException;
import java.io.Reader;
import java.io.StreamTokenizer;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.UnsynchronizedBufferedReader;
import org.jspecify.annotations.Nullable;

/**
 * Times the reading of generated SQL scripts, and a whole run on them, beside tokenising the same files on one thread and
 * beside only decoding them.
 *
 * @param python one that has sqlglot, whose parsing of the same files is then timed too
 */
record ScriptSpeed(Speed speed, @Nullable Path python) {
    /** Prints the median of up to three rounds in milliseconds, without Python's start. sqlglot leaves a routine's body unparsed. */
    private static final String SQLGLOT = """
            import logging, pathlib, statistics, sys, time, sqlglot
            logging.disable()
            sqlglot.parse("select 1", read="postgres")
            rounds = []
            while len(rounds) < 3 and sum(rounds) < 10:
                start = time.perf_counter()
                for file in pathlib.Path(sys.argv[1]).iterdir():
                    sqlglot.parse(file.read_text(), read="postgres", error_level=sqlglot.ErrorLevel.IGNORE)
                rounds.append(time.perf_counter() - start)
            print(1000 * statistics.median(rounds))
            """;

    private static final List<Integer> SIZES = List.of(30, 3_000, 35_000);
    private static final int ROWS_PER_TABLE = 1_000;

    void run(Path scratch) throws IOException {
        Table table = new Table(
                "SQL scripts",
                "Input",
                "Objects",
                "Megabytes",
                "Reading",
                "`projectPath`",
                "Reading, over decoding",
                "sqlglot, over reading");
        for (int size : SIZES) {
            Path folder = Files.createDirectories(scratch.resolve("scripts-" + size));
            for (int object = 0; object < size; object++) {
                Files.writeString(folder.resolve(object + ".sql"), definition(object));
            }
            measure(table, "A file for each object", folder, python);
        }
        for (int size : SIZES) {
            measure(table, "One script", dump(scratch.resolve("schema-" + size), size, 0), python);
        }
        // sqlglot can't read the rows of a COPY.
        measure(table, "One dump with rows", dump(scratch.resolve("dump"), SIZES.get(1), ROWS_PER_TABLE), null);
    }

    private void measure(Table table, String title, Path folder, @Nullable Path peer) throws IOException {
        Estate estate = Inputs.read(Plans.onDisk(folder)).estate();
        double[] millis = Timing.medians(
                () -> Inputs.read(Plans.onDisk(folder)),
                () -> read(folder, ScriptSpeed::tokenise),
                () -> read(folder, text -> text.transferTo(Writer.nullWriter())),
                () -> speed.plan(folder));
        table.row(
                title,
                estate.units().size(),
                String.format(Locale.ROOT, "%.2f", PathUtils.sizeOfDirectory(folder) / 1e6),
                Table.beside(millis[0], millis[1]),
                Table.beside(millis[3], millis[1]),
                Table.times(millis[0] / millis[2]),
                peer == null ? "" : Table.times(sqlglotMillis(peer, folder) / millis[0]));
    }

    static double sqlglotMillis(Path python, Path folder) throws IOException {
        Process process = new ProcessBuilder(python.toString(), "-c", SQLGLOT, folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String millis = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (millis.isBlank()) {
            throw new IOException(python + " could not run sqlglot. Install it there, or leave out --sqlglot.");
        }
        return Double.parseDouble(millis);
    }

    private static void read(Path folder, IOConsumer<Reader> work) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                try (var text = Files.newBufferedReader(file)) {
                    work.accept(text);
                }
            }
        }
    }

    /** The buffer takes no lock, as the tokenizer asks for one character at a time. */
    private static void tokenise(Reader text) throws IOException {
        StreamTokenizer tokens = new StreamTokenizer(new UnsynchronizedBufferedReader(text));
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
            // Words, numbers and strings are found, and dropped.
        }
    }

    private static Path dump(Path folder, int size, int rows) throws IOException {
        try (Writer out =
                Files.newBufferedWriter(Files.createDirectories(folder).resolve("dump.sql"))) {
            for (int object = 0; object < size; object++) {
                out.write(definition(object));
                if (rows > 0 && object % 3 == 0) {
                    out.write("COPY app.o" + object + " (id, parent_id, label, amount, changed) FROM stdin;\n");
                    for (int row = 0; row < rows; row++) {
                        out.write(row + "\t" + row / 2 + "\tThe label of row number " + row
                                + "\t19.90\t2024-01-31 12:00:00+00\n");
                    }
                    out.write("\\.\n");
                }
            }
        }
        return folder;
    }

    /** Tables, views and functions in turn, each of which needs a few earlier objects. */
    private static String definition(int object) {
        Random random = new Random(object);
        int table = 3 * random.nextInt(object / 3 + 1);
        int other = 3 * random.nextInt(object / 3 + 1);
        String template = switch (object % 3) {
            case 0 -> """
                    -- A table of the generated estate.
                    CREATE TABLE app.o%1$d (
                        id bigint NOT NULL PRIMARY KEY,
                        parent_id bigint REFERENCES app.o%2$d (id) ON DELETE CASCADE,
                        label text DEFAULT ''::text NOT NULL,
                        amount numeric(12, 2) CHECK (amount >= 0),
                        changed timestamptz DEFAULT now()
                    );
                    """;
            case 1 -> """
                    -- A view of the generated estate.
                    CREATE VIEW app.o%1$d AS
                    SELECT a.id, upper(a.label) AS label, sum(b.amount) AS total, max(b.changed)::date AS changed
                      FROM app.o%2$d a
                      LEFT JOIN app.o%3$d b ON b.parent_id = a.id
                     WHERE a.label <> 'void'
                     GROUP BY a.id, a.label;
                    """;
            default -> """
                    CREATE OR REPLACE FUNCTION app.o%1$d(wanted bigint) RETURNS numeric LANGUAGE plpgsql AS $$
                    /* Adds up the amounts of one parent, and records when that was last done.
                       The caller is expected to hold a lock on the parent's row. */
                    DECLARE
                        total numeric := 0;
                    BEGIN
                        WITH recent AS (SELECT id, amount FROM app.o%2$d WHERE changed > now() - interval '1 day')
                        SELECT coalesce(sum(r.amount), 0) INTO total FROM recent r JOIN app.o%4$d v ON v.id = r.id;
                        IF total > 100 THEN
                            UPDATE app.o%3$d SET amount = total, changed = now() WHERE id = wanted;
                        ELSE
                            INSERT INTO app.o%3$d (id, label) VALUES (wanted, 'too small to count');
                            RAISE NOTICE 'nothing much for %%', wanted;
                        END IF;
                        RETURN total + app.o%5$d(wanted);
                    END
                    $$;
                    """;
        };
        return String.format(Locale.ROOT, template, object, table, other, table + 1, other + 2);
    }
}
