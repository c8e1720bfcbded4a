package io.waveplan.execution.runners.command;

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
