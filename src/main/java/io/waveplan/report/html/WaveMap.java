package io.waveplan.report.html;

import io.waveplan.planning.problem.WaveKind;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The waves by step, from left to right. A small plan has an arrow for each wait that no others imply. A large one has
 * tiles alone, in as many bands as it takes, since its arrows would be too many to follow.
 *
 * @param waits for each wave in turn, those that it waits for. A script shows them on pointing. Empty if
 *     not all waves are drawn
 */
public record WaveMap(Drawing drawing, boolean hasArrows, List<List<Integer>> waits) {
    private static final int WIDTH = 1190;
    private static final int MAX_WAVES_WITH_ARROWS = 60;
    private static final int MAX_STEPS_WITH_ARROWS = 22;
    private static final int MAX_STEPS_WITH_WORDS = 8;
    private static final int MAX_ROWS = 14;
    private static final int MAX_TILES = 2000;
    private static final int TILE_WIDTH = 30;
    private static final int TILE_HEIGHT = 20;
    private static final int STEP_GAP = 14;
    private static final int BAND_GAP = 30;

    public static WaveMap of(PlanView plan, LinkResolver links) {
        boolean small = plan.waves().size() <= MAX_WAVES_WITH_ARROWS
                && plan.concurrency().steps().size() <= MAX_STEPS_WITH_ARROWS
                && plan.maxParallelWaves() <= MAX_ROWS;
        return new WaveMap(
                small ? withArrows(plan, links) : tiles(plan, links),
                small,
                plan.waves().size() > MAX_TILES
                        ? List.of()
                        : plan.waves().stream().map(PlanWaveView::waitsFor).toList());
    }

    private static Drawing withArrows(PlanView plan, LinkResolver links) {
        int steps = plan.concurrency().steps().size();
        boolean words = steps <= MAX_STEPS_WITH_WORDS;
        int pitch = WIDTH / steps;
        int width = words ? Math.min(160, pitch - 28) : Math.min(50, pitch * 6 / 10);
        List<String> captions = IntStream.rangeClosed(1, steps)
                .mapToObj(step -> (words || step == 1 ? "Step " : "") + step)
                .toList();
        LayeredLayout layout = new LayeredLayout(captions, width, words ? 52 : 36, Math.min(90, pitch - width));
        List<LayeredLayout.LayoutNode> nodes = new ArrayList<>();
        List<BitSet> upstream = new ArrayList<>();
        for (PlanWaveView wave : plan.waves()) {
            BoxLabel label = words
                    ? BoxLabel.of(wave, links)
                    : BoxLabel.of(wave, String.valueOf(wave.number()), abbreviation(wave.kind()), links);
            LayeredLayout.LayoutNode node =
                    layout.add(wave.step() - 1, wave.critical() ? label.withCssClass("critical") : label);
            BitSet implied = new BitSet();
            wave.waitsFor().forEach(earlier -> implied.or(upstream.get(earlier - 1)));
            List<Integer> chain = plan.concurrency().criticalPath();
            for (int earlier : wave.waitsFor()) {
                if (!implied.get(earlier)) {
                    List<Integer> ends = List.of(earlier, wave.number());
                    boolean critical = Collections.indexOfSubList(chain, ends) >= 0;
                    layout.link(nodes.get(earlier - 1), node, critical ? "critical" : "", ends);
                }
            }
            wave.waitsFor().forEach(implied::set);
            nodes.add(node);
            upstream.add(implied);
        }
        return layout.draw();
    }

    private static Drawing tiles(PlanView plan, LinkResolver links) {
        List<Drawing.Box> boxes = new ArrayList<>();
        List<Drawing.Caption> captions = new ArrayList<>();
        int x = 0;
        int top = BAND_GAP * 2 / 3;
        int bottom = top;
        for (List<Integer> step : plan.concurrency().steps()) {
            int across = Math.min((step.size() - 1) / MAX_ROWS + 1, WIDTH / TILE_WIDTH);
            if (x + across * TILE_WIDTH > WIDTH) {
                x = 0;
                top = bottom + BAND_GAP;
            }
            for (int at = 0; at < step.size() && boxes.size() < MAX_TILES; at++) {
                PlanWaveView wave = plan.wave(step.get(at));
                BoxLabel label = BoxLabel.of(wave, String.valueOf(wave.number()), "", links)
                        .withCssClass("tile");
                int y = top + at / across * TILE_HEIGHT;
                BoxLabel marked = wave.critical() ? label.withCssClass("critical") : label;
                boxes.add(new Drawing.Box(marked, x + at % across * TILE_WIDTH, y, TILE_WIDTH, TILE_HEIGHT));
                bottom = Math.max(bottom, y + TILE_HEIGHT);
            }
            captions.add(new Drawing.Caption(
                    (across > 1 ? "Step " : "") + (captions.size() + 1), x + across * TILE_WIDTH / 2, top - 6));
            x += across * TILE_WIDTH + STEP_GAP;
            if (boxes.size() == MAX_TILES) {
                break;
            }
        }
        int width = boxes.stream().mapToInt(box -> box.x() + box.width()).max().orElseThrow();
        return new Drawing(width, bottom, boxes, List.of(), captions);
    }

    private static String abbreviation(WaveKind kind) {
        return switch (kind) {
            case LARGE_TABLE -> "Large";
            case ETL -> "ETL";
            case USE_CASE -> "Use";
            case TABLE, LEVEL, MIXED, PRIORITY, REVIEW -> StringUtils.capitalize(kind.word());
            case FOUNDATION -> "Found.";
            default -> StringUtils.capitalize(StringUtils.left(kind.word(), 4));
        };
    }
}
