package io.waveplan.testing;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An estate a week later. */
public final class Growth {
    private Growth() {}

    /**
     * Adds objects, each a sibling of an old one: of its type, and with some of its needs.
     *
     * @param needed how many of them a user of their sibling needs too
     */
    public static Estate of(Estate estate, int count, int needed, Random random) {
        EstateBuilder grown = new EstateBuilder();
        Map<Integer, List<Need>> gained = new HashMap<>();
        for (int made = 0; made < count; ) {
            int user = random.nextInt(estate.units().size());
            List<Need> ofUser = needsOf(estate, user);
            int sibling =
                    ofUser.isEmpty() ? user : estate.target(estate.firstEdge(user) + random.nextInt(ofUser.size()));
            Unit old = estate.unit(sibling);
            if (old.isPlanned()
                    && estate.unit(user).isPlanned()
                    && !old.type().isContainer()
                    && !old.helper()
                    && sibling != user) {
                String id = "new_" + made;
                grown.add(
                        Unit.of(id, Name.of(old.name().database(), old.name().schema(), id), old.type()),
                        needsOf(estate, sibling).stream()
                                .filter(need -> random.nextInt(4) > 0)
                                .toList(),
                        "");
                if (made++ < needed) {
                    gained.computeIfAbsent(user, first -> new ArrayList<>()).add(new Need(id, Relations.of("SELECT")));
                }
            }
        }
        for (int unit = 0; unit < estate.units().size(); unit++) {
            grown.add(
                    estate.unit(unit),
                    Stream.concat(needsOf(estate, unit).stream(), gained.getOrDefault(unit, List.of()).stream())
                            .toList(),
                    "");
        }
        return grown.build();
    }

    private static List<Need> needsOf(Estate estate, int unit) {
        return IntStream.range(estate.firstEdge(unit), estate.endEdge(unit))
                .mapToObj(edge -> new Need(estate.unit(estate.target(edge)).id(), estate.relations(edge)))
                .toList();
    }
}
