package io.waveplan.execution.runners.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.sql.lexer.TargetSyntax;
import io.waveplan.sql.statements.SqlStatement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the root tasks in an ETL unit's converted SQL. */
final class TaskGraphs {
    private static final long LARGEST_FILE = 64 << 20;

    /** A name that this doesn't match could mean something to a string, or to the templates of Snowflake's CLI. */
    private static final Pattern TASK = Pattern.compile(
            "(?is)create\\s++(?:or\\s++\\w++\\s++)?task\\s++(?:if\\s++not\\s++exists\\s++)?((?:[\\w$.]|\"[\\p{L}\\w$ .-]++\")++)(\\s.*?)\\bas\\b");

    private static final Pattern HAS_PREDECESSOR = Pattern.compile("(?i)\\b(?:after|finalize)\\b");

    private TaskGraphs() {}

    /** The statement that resumes each root task and all that follow it. */
    static String activation(List<Path> files) throws CommandNotStartedException {
        StringJoiner calls = new StringJoiner(", ", "SELECT ", "").setEmptyValue("");
        for (Path file : files) {
            for (SqlStatement statement : TargetSyntax.SNOWFLAKE.split(read(file))) {
                Matcher task = TASK.matcher(statement.sql());
                if (task.lookingAt() && !HAS_PREDECESSOR.matcher(task.group(2)).find()) {
                    calls.add("SYSTEM$TASK_DEPENDENTS_ENABLE('" + task.group(1) + "')");
                }
            }
        }
        if (calls.length() == 0) {
            throw new CommandNotStartedException("its converted SQL creates no root task with a plain name");
        }
        return calls.toString();
    }

    private static String read(Path file) throws CommandNotStartedException {
        try {
            if (Files.size(file) <= LARGEST_FILE) {
                return new String(Files.readAllBytes(file), UTF_8);
            }
        } catch (IOException e) {
            throw new CommandNotStartedException("%s can't be read".formatted(file.getFileName()));
        }
        throw new CommandNotStartedException("%s is over 64 MiB".formatted(file.getFileName()));
    }
}
