package io.waveplan.report.html;

import io.waveplan.planning.plan.Plan;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Draws a cycle's objects from top to bottom in deployment order. Needs that this order meets run down on the left, and
 * deferred ones up on the right. Of a large cycle it shows a shortest loop and the ends of the first deferred needs.
 */
public final class CycleDrawing {
    private static final int MAX_OBJECTS = 10;
    private static final int BOX_WIDTH = 270;
    private static final int BOX_HEIGHT = 44;
    private static final int PITCH = 56;
    private static final int MIN_BULGE = 30;
    private static final int BULGE_PER_ROW = 10;

    private CycleDrawing() {}

    public static Drawing of(CycleSummary cycle, PlanView view, LinkResolver links) {
        Plan plan = view.plan();
        Stream<String> deferred =
                cycle.deferredEdges().stream().limit(MAX_OBJECTS).flatMap(edge -> Stream.of(edge.from(), edge.to()));
        List<Integer> shown = Stream.of(cycle.shortestLoop().stream(), deferred, cycle.nodes().stream())
                .flatMap(Function.identity())
                .distinct()
                .limit(MAX_OBJECTS)
                .map(view::objectOf)
                .sorted(Comparator.comparingInt(plan::position))
                .toList();
        int left = bulge(shown.size() - 1);
        List<Drawing.Box> boxes = new ArrayList<>();
        for (int object : shown) {
            BoxLabel label = BoxLabel.of(ObjectRef.of(plan, object), links);
            boxes.add(new Drawing.Box(label, left, boxes.size() * PITCH, BOX_WIDTH, BOX_HEIGHT));
        }
        List<Drawing.Arrow> arrows = new ArrayList<>();
        for (int row = 0; row < shown.size(); row++) {
            for (int needed : plan.graph().needs().targets(shown.get(row)).toArray()) {
                if (shown.contains(needed)) {
                    arrows.add(arc(boxes.get(shown.indexOf(needed)), boxes.get(row)));
                }
            }
        }
        return new Drawing(2 * left + BOX_WIDTH, (shown.size() - 1) * PITCH + BOX_HEIGHT, boxes, arrows, List.of());
    }

    private static Drawing.Arrow arc(Drawing.Box from, Drawing.Box to) {
        boolean deferred = from.y() > to.y();
        int outward = deferred ? 1 : -1;
        int x = from.x() + (deferred ? BOX_WIDTH : 0);
        int bend = x + outward * bulge(Math.abs(from.y() - to.y()) / PITCH);
        // What leaves a box and what arrives there get a height each.
        int start = from.middleY() - outward * 6;
        int end = to.middleY() + outward * 6;
        String line = "M" + x + " " + start + "C" + bend + " " + start + " " + bend + " " + end + " "
                + (x + outward * Drawing.Arrow.HEAD) + " " + end;
        return new Drawing.Arrow(line, Drawing.Arrow.headAt(x, end, -outward), deferred ? "deferred" : "", List.of());
    }

    private static int bulge(int rows) {
        return MIN_BULGE + rows * BULGE_PER_ROW;
    }
}
