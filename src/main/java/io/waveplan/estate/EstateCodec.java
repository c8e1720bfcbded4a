package io.waveplan.estate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of an estate: a version, its units in order, then their edges. A text that many units share, such as
 * a schema or a type, is written once and then referred to by number. Enums are written by name, so they may be
 * reordered but not renamed.
 */
public final class EstateCodec {
    private static final int VERSION = 1;
    private static final long UNKNOWN = -1;

    private EstateCodec() {}

    public static void write(Estate estate, DataOutput target) throws IOException {
        TextWriter out = new TextWriter(target);
        target.writeByte(VERSION);
        target.writeInt(estate.units().size());
        target.writeInt(estate.edgeCount());
        for (Unit unit : estate.units()) {
            write(unit, target, out);
        }
        Object2IntOpenHashMap<Relations> numbers = new Object2IntOpenHashMap<>();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            target.writeInt(estate.endEdge(unit));
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                int unused = numbers.size();
                int number = numbers.computeIfAbsent(estate.relations(edge), first -> unused);
                target.writeLong((long) estate.target(edge) << Integer.SIZE | number);
                if (number == unused) {
                    out.sharedList(estate.relations(edge).verbs());
                }
            }
        }
    }

    public static Estate read(DataInput source) throws IOException {
        int version = source.readByte();
        if (version != VERSION) {
            throw new IOException("The stored estate has the unknown version " + version);
        }
        TextReader in = new TextReader(source);
        Unit[] units = new Unit[source.readInt()];
        int[] targets = new int[source.readInt()];
        Map<String, ObjectType> types = new HashMap<>();
        for (int unit = 0; unit < units.length; unit++) {
            units[unit] = read(source, in, types);
        }
        int[] firstEdge = new int[units.length + 1];
        Relations[] relations = new Relations[targets.length];
        List<Relations> numbered = new ArrayList<>();
        for (int unit = 0; unit < units.length; unit++) {
            firstEdge[unit + 1] = source.readInt();
            for (int edge = firstEdge[unit]; edge < firstEdge[unit + 1]; edge++) {
                long targetAndNumber = source.readLong();
                if ((int) targetAndNumber == numbered.size()) {
                    numbered.add(new Relations(in.sharedList()));
                }
                targets[edge] = (int) (targetAndNumber >> Integer.SIZE);
                relations[edge] = numbered.get((int) targetAndNumber);
            }
        }
        return new Estate(Arrays.asList(units), firstEdge, targets, relations);
    }

    private static void write(Unit unit, DataOutput target, TextWriter out) throws IOException {
        Name name = unit.name();
        Volume volume = unit.volume();
        Exclusion exclusion = unit.exclusion();
        out.text(unit.id());
        out.shared(name.database());
        out.shared(name.schema());
        out.shared(name.packageName());
        out.text(name.simple());
        out.text(name.canonical());
        out.shared(unit.type().category());
        out.text(unit.fileName());
        out.shared(exclusion == null ? "" : exclusion.name());
        target.writeBoolean(unit.helper());
        out.shared(unit.conversionStatus().name());
        target.writeBoolean(!volume.equals(Volume.UNKNOWN));
        if (!volume.equals(Volume.UNKNOWN)) {
            target.writeLong(requireNonNullElse(volume.rows(), UNKNOWN));
            target.writeLong(requireNonNullElse(volume.bytes(), UNKNOWN));
            target.writeDouble(requireNonNullElse(volume.effortHours(), (double) UNKNOWN));
        }
        target.writeBoolean(!unit.definition().equals(Definition.NONE));
        if (!unit.definition().equals(Definition.NONE)) {
            target.writeInt(unit.definition().line());
            out.text(unit.definition().sql());
            out.sharedList(unit.definition().doubts());
        }
    }

    private static Unit read(DataInput source, TextReader in, Map<String, ObjectType> types) throws IOException {
        return new Unit(
                in.text(),
                new Name(in.shared(), in.shared(), in.shared(), in.text(), in.text()),
                types.computeIfAbsent(in.shared(), ObjectType::of),
                in.text(),
                exclusion(in.shared()),
                source.readBoolean(),
                ConversionStatus.valueOf(in.shared()),
                source.readBoolean()
                        ? new Volume(known(source.readLong()), known(source.readLong()), known(source.readDouble()))
                        : Volume.UNKNOWN,
                source.readBoolean() ? new Definition(source.readInt(), in.text(), in.sharedList()) : Definition.NONE);
    }

    private static @Nullable Exclusion exclusion(String name) {
        return name.isEmpty() ? null : Exclusion.valueOf(name);
    }

    private static <T extends Number> @Nullable T known(T figure) {
        return figure.doubleValue() < 0 ? null : figure;
    }

    /** {@link DataOutput#writeUTF} won't do, as it ends at 64 KB, which a routine's text exceeds. */
    private static final class TextWriter {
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

    private static final class TextReader {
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
