package io.waveplan.report.analysis;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Name;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Unit;
import io.waveplan.planning.problem.WaveKind;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Names a generated wave. The level and the use case count only for the kinds that have one. */
public record WaveName(WaveKind kind, int level, @Nullable String useCase) {
    /** Takes its objects, and the one that it is about. */
    public String of(List<Unit> members, Unit centralObject) {
        Phase phase = centralObject.ownPhase();
        boolean ofOnePhase = kind == WaveKind.MIXED && members.stream().allMatch(member -> member.ownPhase() == phase);
        String shortName = Name.of(
                        "", centralObject.name().schema(), centralObject.name().simple())
                .qualified();
        int others = members.size() - 1;
        return heading(ofOnePhase ? WaveKind.of(phase) : kind) + ": " + shortName
                + (others == 0 ? "" : " and " + others + " more");
    }

    public String ofEmpty() {
        return heading(kind) + ": empty";
    }

    private String heading(WaveKind shown) {
        return switch (shown) {
            case USE_CASE -> requireNonNullElse(useCase, shown.title());
            case LEVEL -> "Level " + level;
            case LARGE_TABLE, REVIEW -> "Level " + level + ", " + shown.title().toLowerCase(Locale.ROOT);
            default -> shown.title();
        };
    }
}
