package io.waveplan.views;

import io.waveplan.analysis.ObjectRef;
import io.waveplan.estate.ObjectType;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a box of a drawing says.
 *
 * @param hint all of it unshortened, for a tooltip and a screen reader
 * @param look classes of the style sheet
 */
public record Label(
        String text,
        String note,
        String hint,
        String look,
        @Nullable String href) {
    private static final Formats FORMATS = new Formats();

    static Label of(Wave wave, String text, String note, Links links) {
        String hint = "Wave %d, %s. %s, step %d%s."
                .formatted(
                        wave.number(),
                        wave.name(),
                        FORMATS.count(wave.size(), "object"),
                        wave.step(),
                        wave.critical() ? ", on the longest chain" : "");
        return new Label(text, note, hint, "kind-" + wave.kind().word(), links.wave(wave.number()));
    }

    static Label of(Wave wave, Links links) {
        return of(wave, wave.number() + " · " + wave.subject(), FORMATS.count(wave.size(), "object"), links);
    }

    static Label of(ObjectRef object, Links links) {
        String note =
                object.wave() == null ? "In no wave" : FORMATS.type(object.category()) + " · wave " + object.wave();
        String look = object.wave() == null
                ? "absent"
                : "kind-" + ObjectType.of(object.category()).phase().name().toLowerCase(Locale.ROOT);
        return new Label(object.name(), note, object.name() + ". " + note + ".", look, links.object(object.id()));
    }

    Label with(String further) {
        return new Label(text, note, hint, look + " " + further, href);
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
