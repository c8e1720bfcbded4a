package io.waveplan.projects.view;

import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import java.util.List;
import java.util.stream.IntStream;

/** The bound on lists that only illustrate a count, so that no answer grows with the estate. */
final class TruncatedLists {
    static final int LIMIT = 100;
    static final String LIMIT_NOTE = " At most the first " + LIMIT + ".";

    private TruncatedLists() {}

    static List<ObjectInWave> objects(Project project, IntStream units) {
        return units.limit(LIMIT)
                .mapToObj(unit -> ObjectInWave.of(project, unit))
                .toList();
    }

    static List<OrderBreakView> breaks(Project project, List<UnmetNeed> breaks) {
        return breaks.stream()
                .limit(LIMIT)
                .map(unmet -> OrderBreakView.of(project, unmet))
                .toList();
    }
}
