package io.waveplan.views;

import io.waveplan.analysis.CycleSummary;
import io.waveplan.analysis.FoundObject;
import io.waveplan.analysis.explain.Explanation;
import java.util.List;
import java.util.Map;

/** What templates ask for that holds links, and so differs between console and report. They know it as {@code show}. */
public record Scenes(PlanView plan, Links links) {

    /** The variables that the templates in {@code views/} expect. */
    public static Map<String, Object> variables(PlanView plan, Links links) {
        return Map.of("plan", plan, "links", links, "show", new Scenes(plan, links), "fmt", new Formats());
    }

    public List<Concern> concerns() {
        return Concern.of(plan, links);
    }

    public WaveMap map() {
        return WaveMap.of(plan, links);
    }

    public Drawing around(Wave wave) {
        return Neighbourhood.of(wave, plan, links);
    }

    public Drawing around(Explanation object) {
        return Neighbourhood.of(object, links);
    }

    public Drawing upright(Explanation object) {
        return UprightNeighbourhood.of(object, links);
    }

    /** HTML, in which all names are escaped. */
    public String rows(List<FoundObject> objects, boolean withWave) {
        return ObjectRows.of(objects, withWave, links);
    }

    public Drawing cycle(CycleSummary cycle) {
        return CycleDrawing.of(cycle, plan, links);
    }
}
