package io.waveplan.projects.view;

import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import java.util.List;
import java.util.stream.IntStream;

/** The bound on lists that only illustrate a count, so that no answer grows with the estate. */
final class Some {
    static final int MOST = 100;
    static final String FIRST = " At most the first " + MOST + ".";

    private Some() {}

    static List<ObjectInWave> objects(Project project, IntStream units) {
        return units.limit(MOST)
                .mapToObj(unit -> ObjectInWave.of(project, unit))
                .toList();
    }

    static List<BreakView> breaks(Project project, List<UnmetNeed> breaks) {
        return breaks.stream()
                .limit(MOST)
                .map(unmet -> BreakView.of(project, unmet))
                .toList();
    }
}
