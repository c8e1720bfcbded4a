package io.waveplan.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.estate.Name;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.Ordering;
import io.waveplan.planning.Plan;
import io.waveplan.planning.PlanOptions;
import io.waveplan.planning.WaveKind;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Puts a wave into words: its name, its key, and why its size is outside the range. */
final class WaveLabels {
    private final Figures figures;
    private final ObjectGraph graph;
    private final PlanOptions options;
    private final Map<WaveKind, Integer> objectsByKind = new EnumMap<>(WaveKind.class);

    WaveLabels(Figures figures) {
        this.figures = figures;
        this.graph = figures.graph();
        this.options = figures.plan().options();
        figures.plan()
                .waves()
                .forEach(wave -> objectsByKind.merge(wave.kind(), wave.objects().size(), Integer::sum));
    }

    /** The object that a wave is about: one that a pattern matched, else the one with the most dependencies. */
    int centre(Plan.Wave wave) {
        return wave.objects()
                .intStream()
                .reduce((best, object) -> prominence(object) > prominence(best) ? object : best)
                .orElseThrow();
    }

    String key(int centre) {
        UUID digest = UUID.nameUUIDFromBytes(graph.unit(centre).id().getBytes(UTF_8));
        return HexFormat.of().toHexDigits(digest.getMostSignificantBits());
    }

    String name(Plan.Wave wave, int centre) {
        String what = switch (wave.kind()) {
            case PRIORITY -> "Priority";
            case TABLE -> "Tables";
            case VIEW -> "Views";
            case FUNCTION -> "Functions";
            case PROCEDURE -> "Procedures";
            case ETL -> "ETL";
            case MIXED -> "Mixed";
            case FOUNDATION -> "Foundation";
            case LEVEL -> "Level " + figures.rank(centre);
            case LARGE_TABLE -> "Level " + figures.rank(centre) + ", large tables";
            case REVIEW -> "Level " + figures.rank(centre) + ", to review";
        };
        Name name = graph.unit(centre).name();
        String shortName = Name.of("", name.schema(), name.simple()).qualified();
        int others = wave.objects().size() - 1;
        return what + ": " + shortName + (others == 0 ? "" : " and " + others + " more");
    }

    @Nullable
    String sizeNote(Plan.Wave wave) {
        int size = wave.objects().size();
        if (size > options.maxSize()) {
            return "These " + size + " objects are one cycle, which stays in one wave.";
        }
        if (size >= options.minSize()) {
            return null;
        }
        if (options.ordering() == Ordering.LEVEL) {
            return "Level ordering keeps levels apart, so minSize doesn't apply.";
        }
        if (size == graph.size()) {
            return "The estate has no more objects.";
        }
        if (options.ordering() == Ordering.CATEGORY && Objects.equals(objectsByKind.get(wave.kind()), size)) {
            return "These are all of the %s objects, and category ordering mixes them with no others."
                    .formatted(
                            wave.kind() == WaveKind.PRIORITY
                                    ? "priority"
                                    : wave.kind().word() + "-phase");
        }
        return "No way to cut these objects into waves of %d to %d, with every cycle whole, has fewer small waves."
                .formatted(options.minSize(), options.maxSize());
    }

    private long prominence(int object) {
        long degree = (long) graph.needs().degree(object) + graph.users().degree(object);
        long seed = figures.plan().priority().seeds().get(object) ? Integer.MAX_VALUE : 0;
        return seed
                + degree
                - (graph.unit(object).type().isContainer() || graph.unit(object).helper() ? 1 : 0);
    }
}
