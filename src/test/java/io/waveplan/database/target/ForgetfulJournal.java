package io.waveplan.database.target;

/** For one attempt. */
public final class ForgetfulJournal implements Journal {
    @Override
    public String key() {
        return "t";
    }

    @Override
    public Receipt read() {
        return Receipt.NONE;
    }

    @Override
    public void write(Receipt receipt) {}

    @Override
    public void log(String line) {}
}
