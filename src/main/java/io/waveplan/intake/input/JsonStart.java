package io.waveplan.intake.input;

import java.io.IOException;

/** The start of a file without what isn't printable ASCII, which reads the same in every Unicode encoding. */
public final class JsonStart {
    private JsonStart() {}

    public static String of(InputFile file, int bytes) throws IOException {
        byte[] head = file.head();
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < Math.min(head.length, bytes); at++) {
            if (head[at] >= ' ') {
                text.append((char) head[at]);
            }
        }
        return text.toString();
    }
}
