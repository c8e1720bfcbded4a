package io.waveplan.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Seeded damage to a file: bytes changed, dropped, repeated or cut off, and values swapped for odd ones. */
public final class Mutations {
    private static final Pattern VALUE = Pattern.compile("\"[^\"]*+\"|\\{[^{}]*+}|\\[[^\\[\\]]*+]|\\w++");
    private static final List<String> ODD = List.of(
            "",
            "null",
            "\"\"",
            "\" \"",
            "\".\"",
            "[]",
            "[null]",
            "{}",
            "true",
            "-1",
            "1e999",
            "99999999999999999999",
            "\"",
            ",",
            ".",
            "..",
            "\n",
            "\0",
            "[",
            "]",
            "(",
            ")",
            "\"\\ud800\"",
            "\"\\u0000\"",
            "\u00ff\u00fe");

    private final Random random;

    public Mutations(long seed) {
        // The first numbers of neighbouring seeds are alike.
        random = new Random(new Random(seed).nextLong());
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public byte[] of(byte[] content) {
        StringBuilder text = new StringBuilder(new String(content, ISO_8859_1));
        for (int left = 1 + random.nextInt(3); left > 0 && !text.isEmpty(); left--) {
            int from = random.nextInt(text.length());
            int to = Math.min(text.length(), from + 1 + random.nextInt(40));
            switch (random.nextInt(10)) {
                case 0, 1 -> text.setCharAt(from, (char) random.nextInt(256));
                case 2 -> text.delete(from, to);
                case 3 -> text.insert(random.nextInt(text.length()), text.substring(from, to));
                case 4 -> text.setLength(from);
                default -> {
                    Matcher value = VALUE.matcher(text);
                    if (value.find(from)) {
                        text.replace(value.start(), value.end(), oneOf(ODD));
                    }
                }
            }
        }
        return text.toString().getBytes(ISO_8859_1);
    }
}
