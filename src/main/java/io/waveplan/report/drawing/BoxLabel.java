package io.waveplan.report.drawing;

import io.waveplan.estate.ObjectType;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.text.DisplayFormat;
import io.waveplan.report.view.LinkResolver;
import io.waveplan.report.view.PlanWaveView;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a box of a drawing says.
 *
 * @param hint all of it unshortened, for a tooltip and a screen reader
 * @param look classes of the style sheet
 */
public record BoxLabel(
        String text,
        String note,
        String hint,
        String look,
        @Nullable String href) {
    private static final DisplayFormat FORMATS = new DisplayFormat();

    static BoxLabel of(PlanWaveView wave, String text, String note, LinkResolver links) {
        String hint = "Wave %d, %s. %s, step %d%s."
                .formatted(
                        wave.number(),
                        wave.name(),
                        FORMATS.count(wave.size(), "object"),
                        wave.step(),
                        wave.critical() ? ", on the longest chain" : "");
        return new BoxLabel(text, note, hint, "kind-" + wave.kind().word(), links.wave(wave.number()));
    }

    static BoxLabel of(PlanWaveView wave, LinkResolver links) {
        return of(wave, wave.number() + " · " + wave.subject(), FORMATS.count(wave.size(), "object"), links);
    }

    static BoxLabel of(ObjectRef object, LinkResolver links) {
        String note =
                object.wave() == null ? "In no wave" : FORMATS.type(object.category()) + " · wave " + object.wave();
        String look = object.wave() == null
                ? "absent"
                : "kind-" + ObjectType.of(object.category()).phase().name().toLowerCase(Locale.ROOT);
        return new BoxLabel(object.name(), note, object.name() + ". " + note + ".", look, links.object(object.id()));
    }

    BoxLabel with(String further) {
        return new BoxLabel(text, note, hint, look + " " + further, href);
    }

    /** A long name loses its outer parts first, as its last one says the most. */
    static String shortened(String text, int most) {
        String rest = text;
        while (rest.length() > most && StringUtils.countMatches(rest, '.') + StringUtils.countMatches(rest, '/') > 1) {
            rest = rest.substring(StringUtils.indexOfAny(rest, '.', '/') + 1);
        }
        int[] points = rest.codePoints().toArray();
        int half = most / 2;
        return points.length <= most
                ? rest
                : new String(points, 0, half - 1) + "…" + new String(points, points.length - half, half);
    }
}
