package io.waveplan.execution.runners.command;

import io.waveplan.database.DatabaseTypes;
import io.waveplan.intake.input.EncodedText;
import io.waveplan.intake.registry.documents.DatabaseBindings;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.SqlStatement;
import io.waveplan.sql.statements.StatementSplitter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the root tasks in an ETL unit's converted SQL. */
final class TaskGraphs {
    /** SnowConvert writes task graphs in this dialect, whatever the project's target is. */
    private static final SqlDialect CONVERTED_SQL =
            DatabaseTypes.named("snowflake").orElseThrow().sqlDialect();

    private static final long MAX_FILE_BYTES = 64 << 20;

    /** A name that this doesn't match could mean something to a string, or to the templates of Snowflake's CLI. */
    private static final Pattern PLAIN_NAME = Pattern.compile("(?:[\\w$.]|\"[\\p{L}\\w$ .-]++\")++");

    private TaskGraphs() {}

    /** The statement that resumes each root task and all that follow it. */
    static String activation(List<Path> files, Optional<Path> bindingsFile) throws CommandNotStartedException {
        // What is wrong with the file shows as a token without a database.
        DatabaseBindings bindings = bindingsFile.isEmpty()
                ? DatabaseBindings.NONE
                : DatabaseBindings.parse(read(bindingsFile.get()), fault -> {});
        StringJoiner calls = new StringJoiner(", ", "SELECT ", "").setEmptyValue("");
        for (Path file : files) {
            String sql = bindings.bind(read(file));
            List<String> unbound = DatabaseBindings.tokensIn(sql);
            if (!unbound.isEmpty()) {
                throw new CommandNotStartedException(
                        "%s binds no database to %s".formatted(DatabaseBindings.FILE, unbound.get(0)));
            }
            for (SqlStatement statement : StatementSplitter.split(sql, CONVERTED_SQL)) {
                rootTaskOf(statement.tokens())
                        .filter(PLAIN_NAME.asMatchPredicate())
                        .ifPresent(task -> calls.add("SYSTEM$TASK_DEPENDENTS_ENABLE('" + task + "')"));
            }
        }
        if (calls.length() == 0) {
            throw new CommandNotStartedException("its converted SQL creates no root task with a plain name");
        }
        return calls.toString();
    }

    /** The name of the task that a statement creates, unless that runs after another. */
    private static Optional<String> rootTaskOf(Tokens statement) {
        int kind = statement.is(1, Token.OR) ? 3 : 1;
        int name = statement.skipPhrase(kind + 1, "if", "not", "exists");
        int options = statement.endOfName(name);
        int body = statement.find(options, Token.AS);
        boolean root = statement.is(0, Token.CREATE)
                && statement.is(kind, "task")
                && statement.at(options).isWord()
                && statement.is(body, Token.AS)
                && IntStream.range(options, body)
                        .noneMatch(at -> statement.is(at, "after") || statement.is(at, "finalize"));
        return root ? Optional.of(statement.text(name, options - 1)) : Optional.empty();
    }

    private static String read(Path file) throws CommandNotStartedException {
        try {
            if (Files.size(file) <= MAX_FILE_BYTES) {
                try (InputStream bytes = Files.newInputStream(file)) {
                    EncodedText text = EncodedText.of(bytes);
                    return new String(text.bytes().readAllBytes(), text.charset());
                }
            }
        } catch (IOException e) {
            throw new CommandNotStartedException("%s can't be read".formatted(file.getFileName()));
        }
        throw new CommandNotStartedException("%s is over 64 MiB".formatted(file.getFileName()));
    }
}
