package io.waveplan.report.html;

import io.waveplan.report.drawing.CycleDrawing;
import io.waveplan.report.drawing.Drawing;
import io.waveplan.report.drawing.NeighbourhoodDrawing;
import io.waveplan.report.drawing.VerticalNeighbourhoodDrawing;
import io.waveplan.report.drawing.WaveMap;
import io.waveplan.report.explain.Explanation;
import io.waveplan.report.search.FoundObject;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.text.DisplayFormat;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import java.util.List;
import java.util.Map;

/** What templates ask for that holds links, and so differs between console and report. They know it as {@code show}. */
public record TemplateHelper(PlanView plan, LinkResolver links) {

    /** The variables that the templates in {@code views/} expect. */
    public static Map<String, Object> variables(PlanView plan, LinkResolver links) {
        return Map.of(
                "plan", plan, "links", links, "show", new TemplateHelper(plan, links), "fmt", new DisplayFormat());
    }

    public List<AttentionItem> concerns() {
        return AttentionItem.of(plan, links);
    }

    public WaveMap map() {
        return WaveMap.of(plan, links);
    }

    public Drawing around(PlanWaveView wave) {
        return NeighbourhoodDrawing.of(wave, plan, links);
    }

    public Drawing around(Explanation object) {
        return NeighbourhoodDrawing.of(object, links);
    }

    public Drawing upright(Explanation object) {
        return VerticalNeighbourhoodDrawing.of(object, links);
    }

    /** HTML, in which all names are escaped. */
    public String rows(List<FoundObject> objects, boolean withWave) {
        return ObjectRows.of(objects, withWave, links);
    }

    public Drawing cycle(CycleSummary cycle) {
        return CycleDrawing.of(cycle, plan, links);
    }
}
