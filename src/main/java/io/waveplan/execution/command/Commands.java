package io.waveplan.execution.command;

import io.waveplan.execution.command.CommandResult.Outcome;
import io.waveplan.platform.SecretSettings;
import io.waveplan.platform.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Service;

/** The operator's commands. Each is started directly, with no shell, and no request can add one or change one. */
@Service
public final class Commands {
    private static final String PREFIX = "waveplan.commands";
    private static final int GLANCES_A_SECOND = 10;

    private final Map<CommandKind, Command> commands = new EnumMap<>(CommandKind.class);

    Commands(Environment environment) {
        SecretSettings.bind(environment, PREFIX, Bindable.mapOf(CommandKind.class, Command.class))
                .ifPresent(commands::putAll);
        commands.forEach((kind, command) -> command.check(PREFIX + "." + kind.word()));
    }

    public boolean has(CommandKind kind) {
        return commands.containsKey(kind);
    }

    /** For a dry run: the arguments that it would be started with, or why it wouldn't be. */
    public String describe(CommandKind kind, Subject subject) {
        try {
            return command(kind).line(subject).stream()
                    .map(argument ->
                            argument.matches("[\\w./:=-]+") ? argument : '"' + argument.replace("\"", "\\\"") + '"')
                    .collect(Collectors.joining(" "));
        } catch (Unstartable e) {
            return notStarted(kind, e).summary();
        }
    }

    /**
     * Blocks until the command has ended, and then ends what it has left running.
     *
     * @param cancelled asked ten times a second; an interrupt cancels it too, and stays set
     */
    public CommandResult run(CommandKind kind, Subject subject, BooleanSupplier cancelled) {
        try {
            Command command = command(kind);
            Secrets secrets = command.secrets(subject);
            Process process = start(command.process(subject));
            OutputTail output = OutputTail.follow(process.getInputStream(), secrets);
            Outcome outcome;
            try {
                outcome = await(process, command.timeout(), cancelled);
                output.awaitEnd();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                outcome = Outcome.CANCELLED;
            }
            String text = output.masked();
            return new CommandResult(
                    outcome, "The command " + kind.word() + " " + ending(outcome, process, command, text), text);
        } catch (Unstartable e) {
            return notStarted(kind, e);
        }
    }

    private Command command(CommandKind kind) throws Unstartable {
        Command command = commands.get(kind);
        if (command == null) {
            throw new Unstartable("the operator hasn't configured it");
        }
        return command;
    }

    /** Its input is closed, so that a program which asks a question fails at once. */
    private static Process start(ProcessBuilder builder) throws Unstartable {
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException e) {
            throw new Unstartable("the program %s or its working directory is missing, or closed to the service"
                    .formatted(builder.command().get(0)));
        }
    }

    private static Outcome await(Process process, Duration timeout, BooleanSupplier cancelled)
            throws InterruptedException {
        ProcessTree tree = new ProcessTree(process);
        long start = System.nanoTime();
        try {
            for (long glance = 0; !process.waitFor(1000 / GLANCES_A_SECOND, TimeUnit.MILLISECONDS); glance++) {
                if (cancelled.getAsBoolean()) {
                    return Outcome.CANCELLED;
                }
                if (System.nanoTime() - start > timeout.toNanos()) {
                    return Outcome.TIMED_OUT;
                }
                if (glance % GLANCES_A_SECOND == 0) {
                    tree.look();
                }
            }
            return process.exitValue() == 0 ? Outcome.SUCCEEDED : Outcome.FAILED;
        } finally {
            tree.end();
        }
    }

    private static String ending(Outcome outcome, Process process, Command command, String output) {
        return switch (outcome) {
            case SUCCEEDED -> "succeeded.";
            case FAILED -> {
                String lastLine = output.strip().substring(output.strip().lastIndexOf('\n') + 1);
                yield "ended with exit code " + process.exitValue()
                        + (lastLine.isEmpty() ? "." : ": " + StringUtils.abbreviate(lastLine, 300));
            }
            case TIMED_OUT ->
                "was stopped after %d seconds, which is its timeout. Try again, or ask the operator to raise it."
                        .formatted(command.timeout().toSeconds());
            case CANCELLED, NOT_STARTED -> "was cancelled.";
        };
    }

    private static CommandResult notStarted(CommandKind kind, Unstartable reason) {
        return new CommandResult(
                Outcome.NOT_STARTED,
                "The command %s is not started, as %s. Mend that, or do the task by other means and report it."
                        .formatted(kind.word(), reason.getMessage()),
                "");
    }
}
