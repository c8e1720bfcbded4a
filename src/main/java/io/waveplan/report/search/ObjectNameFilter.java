package io.waveplan.report.search;

import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.planning.steering.NamePattern;
import io.waveplan.report.sections.PlannedObject;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** Looks for a name: for text anywhere in it or, if the text has {@code *} or {@code ?}, as priority patterns do. */
final class ObjectNameFilter {
    private static final int MAX_PARTS = 4;

    private final NamePattern pattern;
    private final boolean isPattern;

    ObjectNameFilter(String text) {
        this.pattern = new NamePattern(text);
        this.isPattern = NamePattern.hasWildcard(text);
    }

    boolean matches(PlannedObject object) {
        return isPattern
                ? pattern.matchesAny(NamePattern.namesOf(unitOf(object)))
                : Name.fold(object.name()).contains(pattern.folded());
    }

    private static Unit unitOf(PlannedObject object) {
        String file = Objects.requireNonNullElse(object.fileName(), "");
        Name name = object.name().equals(file) ? Name.of(file) : split(object.name());
        return new Unit(
                object.id(),
                name,
                ObjectType.of(object.category()),
                file,
                null,
                false,
                object.conversionStatus(),
                Volume.UNKNOWN,
                Definition.NONE);
    }

    /** A report keeps only the qualified name, so its parts are told by the dots before the signature. */
    private static Name split(String qualified) {
        String dotted = qualified.endsWith(")") ? StringUtils.substringBefore(qualified, '(') : qualified;
        String[] parts = StringUtils.splitPreserveAllTokens(dotted, ".", MAX_PARTS);
        return switch (parts.length) {
            case 2 -> new Name("", parts[0], "", parts[1], qualified);
            case 3 -> new Name(parts[0], parts[1], "", parts[2], qualified);
            case MAX_PARTS -> new Name(parts[0], parts[1], parts[2], parts[3], qualified);
            default -> new Name("", "", "", dotted, qualified);
        };
    }
}
