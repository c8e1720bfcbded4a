package io.waveplan.execution.command;

/** Why a command is not started for an object, as a clause that follows "as". */
final class Unstartable extends Exception {
    private static final long serialVersionUID = 1;

    Unstartable(String reason) {
        super(reason);
    }
}
