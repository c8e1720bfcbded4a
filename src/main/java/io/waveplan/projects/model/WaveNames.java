package io.waveplan.projects.model;

import io.waveplan.estate.Unit;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.report.analysis.WaveName;
import java.util.Arrays;
import java.util.Comparator;

/** Names waves. Until it starts, a generated wave that nobody has named is called after what it holds now. */
final class WaveNames {
    private WaveNames() {}

    static String of(Project project, Wave wave) {
        String given = wave.labels().name();
        Wave.Generated generated = wave.generated();
        if (given != null || generated == null) {
            return given != null ? given : "Wave " + wave.number();
        }
        return wave.isFrozen() && generated.name() != null ? generated.name() : afterMembers(project, wave, generated);
    }

    private static String afterMembers(Project project, Wave wave, Wave.Generated generated) {
        Catalog catalog = project.catalog();
        ProjectStatus status = project.status();
        int[] members =
                status.membersOf(wave.number()).filter(status::isInScope).toArray();
        WaveName name = new WaveName(generated.kind(), project.order().levelOf(wave), generated.useCase());
        return Arrays.stream(members)
                .boxed()
                .max(Comparator.comparing((Integer unit) -> catalog.id(unit).equals(generated.centre()))
                        .thenComparingInt(unit -> prominence(catalog, unit)))
                .map(centre ->
                        name.of(Arrays.stream(members).mapToObj(catalog::unit).toList(), catalog.unit(centre)))
                .orElseGet(name::ofEmpty);
    }

    /** All of a schema's objects need it, which says nothing of the wave. */
    private static int prominence(Catalog catalog, int unit) {
        Unit object = catalog.unit(unit);
        return object.type().isContainer() || object.helper()
                ? -1
                : catalog.needs().degree(unit) + catalog.users().degree(unit);
    }
}
