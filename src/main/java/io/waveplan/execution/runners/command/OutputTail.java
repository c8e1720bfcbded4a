package io.waveplan.execution.runners.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.SecretMasker;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.regex.Pattern;

/** Reads all that a process writes, so that it never blocks, and keeps the end. */
final class OutputTail {
    static final int KEPT_CHARACTERS = 32_768;

    private static final Pattern COLORS_AND_CONTROLS =
            Pattern.compile("\\e\\[[\\d;?]*+[A-Za-z]|[\\p{Cntrl}&&[^\\n\\t]]");

    private final StringBuilder text = new StringBuilder();
    private final SecretMasker secrets;
    private final Thread reader;

    private OutputTail(InputStream output, SecretMasker secrets) {
        this.secrets = secrets;
        this.reader = new Thread(() -> read(output), "command-output");
    }

    static OutputTail follow(InputStream output, SecretMasker secrets) {
        OutputTail tail = new OutputTail(output, secrets);
        tail.reader.setDaemon(true);
        tail.reader.start();
        return tail;
    }

    /** The wait is short, as a program that the command left behind may hold the stream open. */
    void awaitEnd() throws InterruptedException {
        reader.join(2000);
    }

    /** It is masked again once the colors are out, as they may have parted a secret. */
    synchronized String masked() {
        int from = Math.max(0, text.length() - KEPT_CHARACTERS);
        String tail =
                COLORS_AND_CONTROLS.matcher(secrets.mask(text.toString(), from)).replaceAll("");
        return (from > 0 ? "[earlier output left out]\n" : "") + secrets.mask(tail);
    }

    private void read(InputStream output) {
        char[] chunk = new char[8192];
        try (Reader characters = new InputStreamReader(output, UTF_8)) {
            for (int count = characters.read(chunk); count >= 0; count = characters.read(chunk)) {
                append(chunk, count);
            }
        } catch (IOException e) {
            // Ending the process closes its stream.
        }
    }

    /** Keeps enough before the tail to know a secret that reaches into it. */
    private synchronized void append(char[] chunk, int count) {
        text.append(chunk, 0, count);
        int needed = KEPT_CHARACTERS + secrets.longest() + 1;
        if (text.length() > 2 * needed) {
            text.delete(0, text.length() - needed);
        }
    }
}
