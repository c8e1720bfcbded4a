package io.waveplan.report.html;

import io.waveplan.report.search.Finding;
import io.waveplan.report.search.FoundObject;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.text.DisplayFormat;
import io.waveplan.report.view.LinkResolver;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.unbescape.html.HtmlEscape;

/**
 * Writes the rows of a table of objects as HTML. The report has a row for every object, and a template would spend most
 * of the report's time on them.
 */
final class ObjectRows {
    private static final DisplayFormat FORMATS = new DisplayFormat();

    private ObjectRows() {}

    static String of(List<FoundObject> objects, boolean withWave, LinkResolver links) {
        StringBuilder html = new StringBuilder();
        for (FoundObject found : objects) {
            PlannedObject object = found.object();
            html.append("<tr>")
                    .append(cell(String.valueOf(found.order()), null))
                    .append(cell(object.name(), links.object(object.id())))
                    .append(cell(FORMATS.type(object.category()), null));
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
        return href == null
                ? "<td>" + escaped(text) + "</td>"
                : "<td><a href=\"" + escaped(href) + "\">" + escaped(text) + "</a></td>";
    }

    private static String badge(Finding finding) {
        return "<span class=\"badge " + finding.word() + "\">" + finding.label() + "</span>";
    }

    private static String escaped(String text) {
        return HtmlEscape.escapeHtml4Xml(text);
    }
}
