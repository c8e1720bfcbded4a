package io.waveplan.views;

import io.waveplan.analysis.explain.Explanation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Draws an object or a wave between what it needs and what needs it. It shows a few of each, and counts the rest. */
final class Neighbourhood {
    private static final int MOST_IN_COLUMN = 8;
    private static final int MOST_WAVES = 4;
    private static final int BOX_HEIGHT = 44;

    private Neighbourhood() {}

    /** The waves nearest in number are shown, as they are the ones that it really waits for, or holds up. */
    static Drawing of(Wave wave, PlanView plan, Links links) {
        List<Integer> before = wave.waitsFor();
        List<Integer> after = plan.waitingFor(wave);
        List<String> captions = new ArrayList<>(before.isEmpty() ? List.of() : List.of("It waits for"));
        int middle = captions.size();
        captions.addAll(after.isEmpty() ? List.of("") : List.of("", "Waiting for it"));
        Columns columns = new Columns(captions, 150, BOX_HEIGHT, 56);
        Columns.Slot centre = columns.add(middle, Label.of(wave, links).with("centre"));
        before.stream()
                .skip(Math.max(0, before.size() - MOST_WAVES))
                .forEach(earlier -> columns.link(columns.add(middle - 1, Label.of(plan.wave(earlier), links)), centre));
        after.stream()
                .limit(MOST_WAVES)
                .forEach(later -> columns.link(centre, columns.add(middle + 1, Label.of(plan.wave(later), links))));
        columns.leaveOut(middle - 1, before.size() - MOST_WAVES, "more");
        columns.leaveOut(middle + 1, after.size() - MOST_WAVES, "more");
        return columns.draw();
    }

    static Drawing of(Explanation object, Links links) {
        Side upstream = Side.of(object.upstream());
        Side downstream = Side.of(object.downstream());
        List<String> captions =
                new ArrayList<>(List.of("Which need", "It needs").subList(2 - upstream.depth(), 2));
        captions.add("");
        captions.addAll(List.of("Needed by", "Which are needed by").subList(0, downstream.depth()));
        Columns columns =
                new Columns(captions, captions.size() > 3 ? 200 : 260, BOX_HEIGHT, captions.size() > 4 ? 44 : 70);
        int middle = upstream.depth();
        Columns.Slot centre =
                columns.add(middle, Label.of(object.object(), links).with("centre"));
        for (int direction : new int[] {-1, 1}) {
            Side side = direction < 0 ? upstream : downstream;
            Map<String, Columns.Slot> slots =
                    new HashMap<>(Map.of(object.object().id(), centre));
            BiConsumer<Columns.Slot, Columns.Slot> link = (nearer, further) ->
                    columns.link(direction < 0 ? further : nearer, direction < 0 ? nearer : further);
            for (Explanation.Neighbour neighbour : side.shown) {
                Columns.Slot slot =
                        columns.add(middle + direction * neighbour.distance(), Label.of(neighbour.object(), links));
                link.accept(Objects.requireNonNull(slots.get(neighbour.via())), slot);
                slots.put(neighbour.object().id(), slot);
            }
            columns.leaveOut(middle + direction * side.depth(), side.hidden, "more, direct or not");
        }
        return columns.draw();
    }

    /**
     * The neighbours that are drawn on one side: the direct ones and, if those all fit, the ones behind them.
     *
     * @param hidden how many others there are, at any distance
     */
    private record Side(List<Explanation.Neighbour> shown, int hidden) {

        static Side of(Explanation.Neighbours all) {
            List<Explanation.Neighbour> direct = at(1, all).toList();
            List<Explanation.Neighbour> shown = direct.size() > MOST_IN_COLUMN
                    ? direct.subList(0, MOST_IN_COLUMN)
                    : Stream.concat(direct.stream(), at(2, all).limit(MOST_IN_COLUMN))
                            .toList();
            return new Side(shown, all.total() - shown.size());
        }

        int depth() {
            return shown.isEmpty() ? 0 : shown.get(shown.size() - 1).distance();
        }

        private static Stream<Explanation.Neighbour> at(int distance, Explanation.Neighbours all) {
            return all.items().stream().filter(neighbour -> neighbour.distance() == distance);
        }
    }
}
