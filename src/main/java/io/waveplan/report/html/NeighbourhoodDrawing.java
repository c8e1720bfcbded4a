package io.waveplan.report.html;

import io.waveplan.paging.Page;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.view.DisplayFormat;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Draws an object or a wave between what it needs and what needs it. It shows a few of each, and counts the rest. */
public final class NeighbourhoodDrawing {
    private static final int MAX_IN_COLUMN = 8;
    private static final int MAX_WAVES = 4;
    private static final int BOX_HEIGHT = 44;

    private NeighbourhoodDrawing() {}

    /** The waves nearest in number are shown, as they are the ones that it really waits for, or holds up. */
    public static Drawing of(PlanWaveView wave, PlanView plan, LinkResolver links) {
        List<Integer> before = wave.waitsFor();
        List<Integer> after = plan.waitingFor(wave);
        List<String> captions = new ArrayList<>(before.isEmpty() ? List.of() : List.of("It waits for"));
        int middle = captions.size();
        captions.addAll(after.isEmpty() ? List.of("") : List.of("", "Waiting for it"));
        LayeredLayout layout = new LayeredLayout(captions, 150, BOX_HEIGHT, 56);
        LayeredLayout.LayoutNode centre =
                layout.add(middle, BoxLabel.of(wave, links).withCssClass("centre"));
        before.stream()
                .skip(Math.max(0, before.size() - MAX_WAVES))
                .forEach(earlier ->
                        layout.link(layout.add(middle - 1, BoxLabel.of(plan.wave(earlier), links)), centre));
        after.stream()
                .limit(MAX_WAVES)
                .forEach(later -> layout.link(centre, layout.add(middle + 1, BoxLabel.of(plan.wave(later), links))));
        layout.noteOmitted(middle - 1, before.size() - MAX_WAVES, "more");
        layout.noteOmitted(middle + 1, after.size() - MAX_WAVES, "more");
        return layout.draw();
    }

    public static Drawing of(Explanation object, LinkResolver links) {
        DrawnNeighbours upstream = DrawnNeighbours.of(object.upstream());
        DrawnNeighbours downstream = DrawnNeighbours.of(object.downstream());
        List<String> captions =
                new ArrayList<>(List.of("Which need", "It needs").subList(2 - upstream.depth(), 2));
        captions.add("");
        captions.addAll(List.of("Needed by", "Which are needed by").subList(0, downstream.depth()));
        LayeredLayout layout =
                new LayeredLayout(captions, captions.size() > 3 ? 200 : 260, BOX_HEIGHT, captions.size() > 4 ? 44 : 70);
        int middle = upstream.depth();
        LayeredLayout.LayoutNode centre =
                layout.add(middle, BoxLabel.of(object.object(), links).withCssClass("centre"));
        for (int direction : new int[] {-1, 1}) {
            DrawnNeighbours side = direction < 0 ? upstream : downstream;
            Map<String, LayeredLayout.LayoutNode> nodes =
                    new HashMap<>(Map.of(object.object().id(), centre));
            BiConsumer<LayeredLayout.LayoutNode, LayeredLayout.LayoutNode> link = (nearer, further) ->
                    layout.link(direction < 0 ? further : nearer, direction < 0 ? nearer : further);
            for (Explanation.Neighbour neighbour : side.shown) {
                LayeredLayout.LayoutNode node =
                        layout.add(middle + direction * neighbour.distance(), BoxLabel.of(neighbour.object(), links));
                link.accept(Objects.requireNonNull(nodes.get(neighbour.via())), node);
                nodes.put(neighbour.object().id(), node);
            }
            layout.noteOmitted(middle + direction * side.depth(), side.hidden, "more, direct or not");
        }
        return layout.draw();
    }

    /** The same for a narrow screen. */
    public static Drawing vertical(Explanation object, LinkResolver links) {
        return new VerticalLayout(links).draw(object);
    }

    /**
     * The neighbours that are drawn on one side: the direct ones and, if those all fit, the ones behind them.
     *
     * @param hidden how many others there are, at any distance
     */
    private record DrawnNeighbours(List<Explanation.Neighbour> shown, long hidden) {

        static DrawnNeighbours of(Page<Explanation.Neighbour> all) {
            List<Explanation.Neighbour> direct = at(1, all).toList();
            List<Explanation.Neighbour> shown = direct.size() > MAX_IN_COLUMN
                    ? direct.subList(0, MAX_IN_COLUMN)
                    : Stream.concat(direct.stream(), at(2, all).limit(MAX_IN_COLUMN))
                            .toList();
            return new DrawnNeighbours(shown, all.total() - shown.size());
        }

        int depth() {
            return shown.isEmpty() ? 0 : shown.get(shown.size() - 1).distance();
        }

        private static Stream<Explanation.Neighbour> at(int distance, Page<Explanation.Neighbour> all) {
            return all.items().stream().filter(neighbour -> neighbour.distance() == distance);
        }
    }

    /** An object's direct needs above it and its direct dependents below, on one trunk. */
    private static final class VerticalLayout {
        private static final int MAX_ON_A_SIDE = 5;
        private static final int WIDTH = 320;

        private static final int GAP = 8;
        private static final int CAPTION = 22;
        private static final int TRUNK = 14;
        private static final int INDENT = 36;

        private final LinkResolver links;
        private final List<Drawing.Box> boxes = new ArrayList<>();
        private final List<Drawing.Arrow> arrows = new ArrayList<>();
        private final List<Drawing.Caption> captions = new ArrayList<>();
        private int top;

        private VerticalLayout(LinkResolver links) {
            this.links = links;
        }

        private Drawing draw(Explanation object) {
            List<Drawing.Box> needs = side("It needs", object.upstream());
            Drawing.Box centre = box(BoxLabel.of(object.object(), links).withCssClass("centre"), 0);
            List<Drawing.Box> dependents = side("Needed by", object.downstream());
            for (Drawing.Box need : needs) {
                arrow(
                        "M" + INDENT + " " + need.middleY() + "H" + TRUNK + "V" + (centre.y() - Drawing.Arrow.HEAD),
                        Drawing.Arrow.headDownAt(TRUNK, centre.y()));
            }
            for (Drawing.Box dependent : dependents) {
                arrow(
                        "M" + TRUNK + " " + (centre.y() + BOX_HEIGHT) + "V" + dependent.middleY() + "H"
                                + (INDENT - Drawing.Arrow.HEAD),
                        Drawing.Arrow.headAt(INDENT, dependent.middleY(), 1));
            }
            return new Drawing(WIDTH, top, boxes, arrows, captions);
        }

        private List<Drawing.Box> side(String heading, Page<Explanation.Neighbour> all) {
            List<Drawing.Box> shown = new ArrayList<>();
            if (all.total() > 0) {
                caption(heading);
            }
            all.items().stream()
                    .filter(neighbour -> neighbour.distance() == 1)
                    .limit(MAX_ON_A_SIDE)
                    .forEach(neighbour -> shown.add(box(BoxLabel.of(neighbour.object(), links), INDENT)));
            if (all.total() > shown.size()) {
                caption("and " + new DisplayFormat().number(all.total() - shown.size()) + " more, direct or not");
            }
            return shown;
        }

        private Drawing.Box box(BoxLabel label, int x) {
            Drawing.Box box = new Drawing.Box(label, x, top, WIDTH - x, BOX_HEIGHT);
            boxes.add(box);
            top += BOX_HEIGHT + GAP;
            return box;
        }

        private void caption(String text) {
            captions.add(new Drawing.Caption(text, (WIDTH + INDENT) / 2, top + CAPTION / 2));
            top += CAPTION;
        }

        private void arrow(String line, String head) {
            arrows.add(new Drawing.Arrow(line, head, "", List.of()));
        }
    }
}
