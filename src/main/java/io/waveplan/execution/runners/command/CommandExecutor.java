package io.waveplan.execution.runners.command;

import io.waveplan.database.SecretMasker;
import io.waveplan.execution.runners.command.CommandExecutor.CommandResult.CommandOutcome;
import io.waveplan.platform.SecretSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Service;

/** The operator's commands. Each is started directly, with no shell, and no request can add one or change one. */
@Service
public final class CommandExecutor {
    private static final String PREFIX = "waveplan.commands";
    private static final int POLLS_PER_SECOND = 10;

    private final Map<CommandKind, CommandSettings> commands = new EnumMap<>(CommandKind.class);

    CommandExecutor(Environment environment) {
        SecretSettings.bind(environment, PREFIX, Bindable.mapOf(CommandKind.class, CommandSettings.class))
                .ifPresent(commands::putAll);
        commands.forEach((kind, command) -> command.check(PREFIX + "." + kind.word()));
    }

    public boolean has(CommandKind kind) {
        return commands.containsKey(kind);
    }

    /** For a dry run: the arguments that it would be started with, or why it wouldn't be. */
    public String describe(CommandKind kind, PlaceholderValues values) {
        try {
            return settingsOf(kind).commandLine(values).stream()
                    .map(argument ->
                            argument.matches("[\\w./:=-]+") ? argument : '"' + argument.replace("\"", "\\\"") + '"')
                    .collect(Collectors.joining(" "));
        } catch (CommandNotStartedException e) {
            return notStarted(kind, e).summary();
        }
    }

    /**
     * Blocks until the command has ended, and then ends what it has left running.
     *
     * @param cancelled asked ten times a second; an interrupt cancels it too, and stays set
     * @param onProcesses is told once a second which processes it has
     */
    CommandResult run(
            CommandKind kind, PlaceholderValues values, BooleanSupplier cancelled, Consumer<List<String>> onProcesses) {
        try {
            CommandSettings command = settingsOf(kind);
            SecretMasker secrets = command.secrets(values);
            Process process = start(command.processBuilder(values));
            OutputTail output = OutputTail.follow(process.getInputStream(), secrets);
            CommandOutcome outcome;
            try {
                outcome = await(process, command.timeout(), cancelled, onProcesses);
                output.awaitEnd();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                outcome = CommandOutcome.CANCELLED;
            }
            String text = output.masked();
            return new CommandResult(
                    outcome, "The command " + kind.word() + " " + describeOutcome(outcome, process, command), text);
        } catch (CommandNotStartedException e) {
            return notStarted(kind, e);
        }
    }

    Duration timeoutOf(CommandKind kind) {
        CommandSettings command = commands.get(kind);
        return command == null ? Duration.ZERO : command.timeout();
    }

    private CommandSettings settingsOf(CommandKind kind) throws CommandNotStartedException {
        CommandSettings command = commands.get(kind);
        if (command == null) {
            throw new CommandNotStartedException("the operator hasn't configured it");
        }
        return command;
    }

    /** Its input is closed, so that a program which asks a question fails at once. */
    private static Process start(ProcessBuilder builder) throws CommandNotStartedException {
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException e) {
            throw new CommandNotStartedException(
                    "the program %s or its working directory is missing, or closed to the service"
                            .formatted(builder.command().get(0)));
        }
    }

    private static CommandOutcome await(
            Process process, Duration timeout, BooleanSupplier cancelled, Consumer<List<String>> onProcesses)
            throws InterruptedException {
        ProcessTree tree = new ProcessTree(List.of(process.toHandle()));
        long start = System.nanoTime();
        try {
            for (long poll = 0; !process.waitFor(1000 / POLLS_PER_SECOND, TimeUnit.MILLISECONDS); poll++) {
                if (cancelled.getAsBoolean()) {
                    return CommandOutcome.CANCELLED;
                }
                if (System.nanoTime() - start > timeout.toNanos()) {
                    return CommandOutcome.TIMED_OUT;
                }
                if (poll % POLLS_PER_SECOND == 0) {
                    tree.refresh();
                    onProcesses.accept(tree.identities());
                }
            }
            return process.exitValue() == 0 ? CommandOutcome.SUCCEEDED : CommandOutcome.FAILED;
        } finally {
            tree.terminate();
        }
    }

    private static String describeOutcome(CommandOutcome outcome, Process process, CommandSettings command) {
        return switch (outcome) {
            case SUCCEEDED -> "succeeded.";
            case FAILED ->
                "ended with exit code %d. An admin can read its output in the object's log."
                        .formatted(process.exitValue());
            case TIMED_OUT ->
                "was stopped after %d seconds, which is its timeout. Try again, or ask the operator to raise it."
                        .formatted(command.timeout().toSeconds());
            case CANCELLED, NOT_STARTED -> "was cancelled.";
        };
    }

    private static CommandResult notStarted(CommandKind kind, CommandNotStartedException reason) {
        return new CommandResult(
                CommandOutcome.NOT_STARTED,
                "The command %s is not started, as %s. Mend that, or do the task by other means and report it."
                        .formatted(kind.word(), reason.getMessage()),
                "");
    }

    /**
     * How a command ended. Neither text holds a secret that the command was given.
     *
     * @param summary one sentence or two, fit to be a task's error
     * @param output the end of what it wrote to both streams
     */
    public record CommandResult(CommandOutcome outcome, String summary, String output) {
        /** Only an exit code of 0 is a success. */
        public enum CommandOutcome {
            SUCCEEDED,
            FAILED,
            TIMED_OUT,
            CANCELLED,
            NOT_STARTED
        }

        public boolean succeeded() {
            return outcome == CommandOutcome.SUCCEEDED;
        }
    }
}
