package io.waveplan.report.html;

import io.waveplan.report.explain.Explanation;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.view.DisplayFormat;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.FoundObject;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanView;
import io.waveplan.report.view.PlanWaveView;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.unbescape.html.HtmlEscape;

/** What templates ask for that holds links, and so differs between console and report. They know it as {@code show}. */
public record TemplateHelper(PlanView plan, LinkResolver links) {
    private static final DisplayFormat FORMAT = new DisplayFormat();

    /** The variables that the templates in {@code views/} expect. */
    public static Map<String, Object> variables(PlanView plan, LinkResolver links) {
        return Map.of("plan", plan, "links", links, "show", new TemplateHelper(plan, links), "fmt", FORMAT);
    }

    public List<AttentionList.AttentionItem> attentionItems() {
        return AttentionList.of(plan, links);
    }

    public WaveMap waveMap() {
        return WaveMap.of(plan, links);
    }

    public Drawing neighbourhood(PlanWaveView wave) {
        return NeighbourhoodDrawing.of(wave, plan, links);
    }

    public Drawing neighbourhood(Explanation object) {
        return NeighbourhoodDrawing.of(object, links);
    }

    public Drawing verticalNeighbourhood(Explanation object) {
        return NeighbourhoodDrawing.vertical(object, links);
    }

    public Drawing cycleDrawing(CycleSummary cycle) {
        return CycleDrawing.of(cycle, plan, links);
    }

    /**
     * The rows of a table of objects as HTML, in which all names are escaped. The report has a row for every object, and a
     * template would spend most of the report's time on them.
     */
    public String objectRows(List<FoundObject> objects, boolean withWave) {
        StringBuilder html = new StringBuilder();
        for (FoundObject found : objects) {
            PlannedObject object = found.object();
            html.append("<tr>")
                    .append(cell(String.valueOf(found.order()), null))
                    .append(cell(object.name(), links.object(object.id())))
                    .append(cell(FORMAT.type(object.category()), null));
            if (withWave) {
                html.append(cell(String.valueOf(object.partitionNumber()), links.wave(object.partitionNumber())));
            }
            html.append("<td>");
            found.findings().forEach(finding -> html.append(badge(finding)));
            html.append("</td></tr>");
        }
        return html.toString();
    }

    private static String cell(String text, @Nullable String href) {
        String shown = HtmlEscape.escapeHtml4Xml(text);
        return href == null
                ? "<td>" + shown + "</td>"
                : "<td><a href=\"" + HtmlEscape.escapeHtml4Xml(href) + "\">" + shown + "</a></td>";
    }

    private static String badge(Finding finding) {
        return "<span class=\"badge " + finding.word() + "\">" + finding.label() + "</span>";
    }
}
