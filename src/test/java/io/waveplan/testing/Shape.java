package io.waveplan.testing;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up estates of any size, the same for the same arguments. All but the first two are worst cases. */
public enum Shape {
    /** Subject areas of uneven size, each with tables, views and procedures, and a few tables that all share. */
    WAREHOUSE,
    /** Fact tables around shared dimensions, and views that read a fact with some of its dimensions. */
    MARTS,
    CHAIN,
    RING,
    STAR,
    /** Each object needs five of the 2,000 before it, so nearly everything needs nearly everything earlier. */
    DEEP,
    ISOLATED;

    private static final List<String> TYPES_IN_AREA = List.of("table", "table", "view", "procedure");

    public Estate estate(int size, long seed) {
        Random random = new Random(seed);
        List<String> ids = Stream.generate(() -> new UUID(random.nextLong(), random.nextLong()).toString())
                .limit(size)
                .toList();
        EstateBuilder estate = new EstateBuilder();
        int hubs = 3 + size / 1000;
        int groupStart = 0;
        int groupEnd = hubs;
        int[] dimensions = {};
        for (int object = 0; object < size; object++) {
            if (object == groupEnd) {
                groupStart = object;
                groupEnd += this == MARTS ? 2 + (int) (random.nextExponential() * 15) : 20 + random.nextInt(200);
                dimensions = random.doubles(5)
                        .mapToInt(skew -> (int) (skew * skew * hubs))
                        .toArray();
            }
            int place = object - groupStart;
            boolean table = object < hubs || place == 0;
            String type = table
                    ? "table"
                    : this == WAREHOUSE ? TYPES_IN_AREA.get(4 * place / (groupEnd - groupStart)) : "view";
            IntStream needs = switch (this) {
                case WAREHOUSE ->
                    table
                            ? IntStream.empty()
                            : IntStream.concat(
                                    random.ints(random.nextInt(type.equals("table") ? 2 : 6), groupStart, object),
                                    random.ints(random.nextInt(5) / 4, 0, random.nextBoolean() ? hubs : groupStart));
                case MARTS ->
                    object < hubs
                            ? IntStream.empty()
                            : IntStream.concat(
                                    IntStream.of(groupStart),
                                    Arrays.stream(dimensions).filter(dimension -> table || random.nextInt(4) == 0));
                case CHAIN -> IntStream.of(Math.max(0, object - 1));
                case RING -> IntStream.of(Math.floorMod(object - 1, size));
                case STAR -> IntStream.of(0);
                case DEEP -> random.ints(5, Math.max(0, object - 2000), Math.max(1, object));
                case ISOLATED -> IntStream.empty();
            };
            // The names say nothing of what belongs together.
            Name name = Name.of(
                    "DW", "dbo", type + "_" + ids.get(object).replace("-", "").substring(0, 16));
            estate.add(
                    Unit.of(ids.get(object), name, ObjectType.of(type)),
                    needs.mapToObj(needed -> new Need(ids.get(needed), Relations.of("SELECT - FROM")))
                            .toList(),
                    "");
        }
        return estate.build();
    }
}
