package io.waveplan.report.html;

import io.waveplan.estate.ObjectType;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.view.DisplayFormat;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanWaveView;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a box of a drawing says.
 *
 * @param tooltip all of it unshortened, for a tooltip and a screen reader
 * @param cssClass classes of the style sheet
 */
public record BoxLabel(
        String text,
        String note,
        String tooltip,
        String cssClass,
        @Nullable String href) {
    private static final DisplayFormat FORMAT = new DisplayFormat();

    static BoxLabel of(PlanWaveView wave, String text, String note, LinkResolver links) {
        String size = FORMAT.count(wave.size(), "object");
        String chain = wave.critical() ? ", on the longest chain" : "";
        String tooltip = "Wave %d, %s. %s, step %d%s.".formatted(wave.number(), wave.name(), size, wave.step(), chain);
        return new BoxLabel(text, note, tooltip, "kind-" + wave.kind().word(), links.wave(wave.number()));
    }

    static BoxLabel of(PlanWaveView wave, LinkResolver links) {
        return of(wave, wave.number() + " · " + wave.useCaseOrKind(), FORMAT.count(wave.size(), "object"), links);
    }

    static BoxLabel of(ObjectRef object, LinkResolver links) {
        String note =
                object.wave() == null ? "In no wave" : FORMAT.type(object.category()) + " · wave " + object.wave();
        String cssClass = object.wave() == null
                ? "absent"
                : "kind-" + ObjectType.of(object.category()).phase().name().toLowerCase(Locale.ROOT);
        return new BoxLabel(
                object.name(), note, object.name() + ". " + note + ".", cssClass, links.object(object.id()));
    }

    BoxLabel withCssClass(String added) {
        return new BoxLabel(text, note, tooltip, cssClass + " " + added, href);
    }

    /** A long name loses its outer parts first, as its last one says the most. */
    static String shortened(String text, int maxLength) {
        String rest = text;
        while (rest.length() > maxLength
                && StringUtils.countMatches(rest, '.') + StringUtils.countMatches(rest, '/') > 1) {
            rest = rest.substring(StringUtils.indexOfAny(rest, '.', '/') + 1);
        }
        int[] points = rest.codePoints().toArray();
        int half = maxLength / 2;
        return points.length <= maxLength
                ? rest
                : new String(points, 0, half - 1) + "…" + new String(points, points.length - half, half);
    }
}
