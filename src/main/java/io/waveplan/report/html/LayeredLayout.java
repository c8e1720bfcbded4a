package io.waveplan.report.html;

import io.waveplan.report.view.DisplayFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays out boxes in given columns, with arrows from left to right (Sugiyama, Tagawa and Toda, 1981). An arrow that
 * skips a column gets a lane there, which all arrows from one box share, so none runs behind a box. Sorting each column
 * by the mean height of its neighbours removes most crossings.
 */
final class LayeredLayout {
    private static final int SWEEPS = 4;
    private static final int ROW_GAP = 10;
    private static final int LANE = 4;
    private static final int MARGIN = 2;
    private static final int CAPTION = 20;

    private final int boxWidth;
    private final int boxHeight;
    private final int gap;
    private final List<String> captions;
    private final List<List<LayoutNode>> columns;
    private final Map<Integer, String> footnotes = new TreeMap<>();
    private final List<LayoutEdge> edges = new ArrayList<>();

    /** The place of a box, or of a lane. */
    static final class LayoutNode {
        private final @Nullable BoxLabel label;
        private final int column;
        private final Set<LayoutNode> left = new LinkedHashSet<>();
        private final Set<LayoutNode> right = new LinkedHashSet<>();
        private @Nullable LayoutNode lane;
        private int y;

        private LayoutNode(@Nullable BoxLabel label, int column) {
            this.label = label;
            this.column = column;
        }
    }

    private record LayoutEdge(List<LayoutNode> nodes, String cssClass, List<Integer> waveNumbers) {}

    LayeredLayout(List<String> captions, int boxWidth, int boxHeight, int gap) {
        this.captions = captions;
        this.boxWidth = boxWidth;
        this.boxHeight = boxHeight;
        this.gap = gap;
        this.columns = captions.stream()
                .<List<LayoutNode>>map(caption -> new ArrayList<>())
                .toList();
    }

    LayoutNode add(int column, @Nullable BoxLabel label) {
        LayoutNode node = new LayoutNode(label, column);
        columns.get(column).add(node);
        return node;
    }

    void link(LayoutNode from, LayoutNode to) {
        link(from, to, "", List.of());
    }

    void link(LayoutNode from, LayoutNode to, String cssClass, List<Integer> waveNumbers) {
        List<LayoutNode> nodes = new ArrayList<>(List.of(from));
        for (LayoutNode at = from; at != to; ) {
            if (at.column + 1 < to.column && at.lane == null) {
                at.lane = add(at.column + 1, null);
            }
            LayoutNode next = at.column + 1 < to.column ? Objects.requireNonNull(at.lane) : to;
            at.right.add(next);
            next.left.add(at);
            nodes.add(next);
            at = next;
        }
        edges.add(new LayoutEdge(nodes, cssClass, waveNumbers));
    }

    /** Says under a column how many more boxes belong there, if any do. */
    void noteOmitted(int column, long count, String words) {
        if (count > 0) {
            footnotes.put(column, "and " + new DisplayFormat().number(count) + " " + words);
        }
    }

    Drawing draw() {
        int height = columns.stream().mapToInt(this::heightOf).max().orElseThrow();
        columns.forEach(column -> stack(column, height));
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int at = columns.size() - 1; at >= 0; at--) {
                sort(columns.get(at), node -> node.right, height);
            }
            columns.forEach(column -> sort(column, node -> node.left, height));
        }
        List<Drawing.Caption> texts = new ArrayList<>();
        for (int at = 0; at < columns.size(); at++) {
            texts.add(new Drawing.Caption(captions.get(at), xOf(at) + boxWidth / 2, CAPTION / 2));
        }
        footnotes.forEach((at, text) -> texts.add(new Drawing.Caption(
                text, xOf(at) + boxWidth / 2, CAPTION + (height + heightOf(columns.get(at))) / 2 + CAPTION * 3 / 4)));
        return new Drawing(
                xOf(columns.size()) - gap + MARGIN,
                CAPTION + height + (footnotes.isEmpty() ? MARGIN : CAPTION),
                columns.stream().flatMap(List::stream).flatMap(this::box).toList(),
                // An arrow with a CSS class of its own lies on top.
                edges.stream()
                        .sorted(Comparator.comparing(LayoutEdge::cssClass))
                        .map(this::arrow)
                        .toList(),
                texts);
    }

    private void sort(List<LayoutNode> column, Function<LayoutNode, Set<LayoutNode>> side, int height) {
        column.sort(Comparator.comparingDouble(node ->
                side.apply(node).stream().mapToInt(other -> other.y).average().orElse(node.y)));
        stack(column, height);
    }

    /** Centres a column. */
    private void stack(List<LayoutNode> column, int height) {
        int top = CAPTION + (height - heightOf(column)) / 2;
        for (LayoutNode node : column) {
            node.y = top + heightOf(node) / 2;
            top += heightOf(node);
        }
    }

    private int heightOf(List<LayoutNode> column) {
        return column.stream().mapToInt(this::heightOf).sum();
    }

    private int heightOf(LayoutNode node) {
        return node.label == null ? LANE : boxHeight + ROW_GAP;
    }

    private int xOf(int column) {
        return MARGIN + column * (boxWidth + gap);
    }

    private Stream<Drawing.Box> box(LayoutNode node) {
        return Stream.ofNullable(node.label)
                .map(label -> new Drawing.Box(label, xOf(node.column), node.y - boxHeight / 2, boxWidth, boxHeight));
    }

    private Drawing.Arrow arrow(LayoutEdge edge) {
        LayoutNode from = edge.nodes.get(0);
        StringBuilder line = new StringBuilder("M" + (xOf(from.column) + boxWidth) + " " + from.y);
        for (LayoutNode to : edge.nodes.subList(1, edge.nodes.size())) {
            int end = xOf(to.column) - (to.label == null ? 0 : Drawing.Arrow.HEAD);
            int bend = (xOf(from.column) + boxWidth + end) / 2;
            line.append("C" + bend + " " + from.y + " " + bend + " " + to.y + " " + end + " " + to.y)
                    .append(to.label == null ? "h" + boxWidth : "");
            from = to;
        }
        return new Drawing.Arrow(
                line.toString(), Drawing.Arrow.headAt(xOf(from.column), from.y, 1), edge.cssClass, edge.waveNumbers);
    }
}
