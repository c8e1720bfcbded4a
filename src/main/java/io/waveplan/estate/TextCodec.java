package io.waveplan.estate;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Texts in a binary stream. {@link DataOutput#writeUTF} won't do, as it ends at 64 KB, which a routine's text exceeds. */
final class TextCodec {
    private TextCodec() {}

    static final class TextWriter {
        private final DataOutput out;
        private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();

        TextWriter(DataOutput out) {
            this.out = out;
        }

        void text(String text) throws IOException {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }

        /** Writes the text's number, and the text too if this is its first use. */
        void shared(String text) throws IOException {
            int unused = numbers.size();
            int number = numbers.computeIfAbsent(text, first -> unused);
            out.writeInt(number);
            if (number == unused) {
                text(text);
            }
        }

        void sharedList(List<String> texts) throws IOException {
            out.writeInt(texts.size());
            for (String text : texts) {
                shared(text);
            }
        }
    }

    static final class TextReader {
        private final DataInput in;
        private final List<String> numbered = new ArrayList<>();

        TextReader(DataInput in) {
            this.in = in;
        }

        String text() throws IOException {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return bytes.length == 0 ? "" : new String(bytes, UTF_8);
        }

        String shared() throws IOException {
            int number = in.readInt();
            if (number == numbered.size()) {
                numbered.add(text());
            }
            return numbered.get(number);
        }

        List<String> sharedList() throws IOException {
            List<String> texts = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                texts.add(shared());
            }
            return texts;
        }
    }
}
