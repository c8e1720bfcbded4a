package io.waveplan.execution.runners.command;

/** Why a command is not started for an object, as a clause that follows "as". */
final class CommandNotStartedException extends Exception {
    private static final long serialVersionUID = 1;

    CommandNotStartedException(String reason) {
        super(reason);
    }
}
