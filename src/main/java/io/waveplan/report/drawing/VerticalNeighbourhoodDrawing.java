package io.waveplan.report.drawing;

import io.waveplan.paging.Page;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.text.DisplayFormat;
import io.waveplan.report.view.LinkResolver;
import java.util.ArrayList;
import java.util.List;

/** An object's neighbourhood for a narrow screen: its direct needs above it and its direct dependents below, on one trunk. */
public final class VerticalNeighbourhoodDrawing {
    private static final int MAX_ON_A_SIDE = 5;
    private static final int WIDTH = 320;
    private static final int BOX_HEIGHT = 44;
    private static final int GAP = 8;
    private static final int CAPTION = 22;
    private static final int TRUNK = 14;
    private static final int INDENT = 36;

    private final LinkResolver links;
    private final List<Drawing.Box> boxes = new ArrayList<>();
    private final List<Drawing.Arrow> arrows = new ArrayList<>();
    private final List<Drawing.Caption> captions = new ArrayList<>();
    private int top;

    private VerticalNeighbourhoodDrawing(LinkResolver links) {
        this.links = links;
    }

    public static Drawing of(Explanation object, LinkResolver links) {
        return new VerticalNeighbourhoodDrawing(links).draw(object);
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
