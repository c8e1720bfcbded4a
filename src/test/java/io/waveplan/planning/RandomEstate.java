package io.waveplan.planning;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded estate that can be edited, and that knows its own needs without the product's graph. */
final class RandomEstate {
    private static final List<String> TYPES = List.of("table", "table", "view", "function", "procedure", "job");

    final Map<String, Unit> units = new TreeMap<>();
    final Map<String, Map<String, String>> needs = new TreeMap<>();
    private final Random random;
    private final double backwards;
    private int made;

    RandomEstate(Random random) {
        this.random = random;
        this.backwards = List.of(0.0, 0.0, 0.03, 0.2).get(random.nextInt(4));
        if (random.nextBoolean()) {
            IntStream.range(0, 2)
                    .forEach(schema -> add(Unit.of("s" + schema, Name.of("s" + schema), ObjectType.SCHEMA)));
        }
        int size = 2 + random.nextInt(100);
        IntStream.range(0, size).forEach(object -> addObject());
        IntStream.range(0, size)
                .filter(object -> random.nextDouble() < backwards * 3)
                .forEach(object -> addNeed(anyId(), anyId()));
    }

    void edit() {
        switch (random.nextInt(5)) {
            case 0 -> addObject();
            case 1 -> addNeed(anyId(), addObject());
            case 2 -> addNeed(anyId(), anyId());
            case 3 -> needs.get(anyId()).clear();
            default -> {
                if (units.size() > 4) {
                    units.remove(anyId());
                }
            }
        }
    }

    String anyId() {
        List<String> objects =
                units.keySet().stream().filter(id -> id.startsWith("o")).toList();
        return objects.isEmpty() ? addObject() : objects.get(random.nextInt(objects.size()));
    }

    /** What the object needs of the present units, its schema included. */
    Stream<String> needsOf(String id) {
        return Stream.concat(
                        needs.get(id).keySet().stream(),
                        Stream.of(units.get(id).name().schema()))
                .filter(needed -> units.containsKey(needed) && !needed.equals(id));
    }

    Set<String> reach(Collection<String> starts) {
        Set<String> reached = new HashSet<>(starts);
        Deque<String> open = new ArrayDeque<>(starts);
        while (!open.isEmpty()) {
            needsOf(open.pop()).filter(reached::add).forEach(open::push);
        }
        return reached;
    }

    Estate build() {
        EstateBuilder builder = new EstateBuilder();
        units.forEach((id, unit) -> builder.add(
                unit,
                needs.get(id).entrySet().stream()
                        .map(need -> new Need(need.getKey(), Relations.of(need.getValue())))
                        .toList(),
                ""));
        return builder.build();
    }

    private String addObject() {
        String id = "o" + made++;
        String type = random.nextInt(60) == 0 ? "udfHelper" : TYPES.get(random.nextInt(TYPES.size()));
        add(Unit.of(id, Name.of("", "s" + random.nextInt(3), id), ObjectType.of(type))
                .withVolume(new Volume(
                        null, (long) random.nextInt(random.nextInt(10) == 0 ? 400 : 40), random.nextInt(30) / 10.0)));
        for (int left = random.nextInt(3); left > 0; left--) {
            addNeed(id, "o" + Math.max(0, made - 2 - random.nextInt(15)));
        }
        return id;
    }

    private void add(Unit unit) {
        units.put(unit.id(), unit);
        needs.put(unit.id(), new TreeMap<>());
    }

    private void addNeed(String dependent, String needed) {
        needs.get(dependent).put(needed, random.nextInt(4) == 0 ? "INSERT" : "SELECT");
    }
}
