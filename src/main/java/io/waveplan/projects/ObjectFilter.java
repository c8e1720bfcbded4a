package io.waveplan.projects;

import io.waveplan.estate.Name;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a list of objects by what the project itself knows, so no document is read. A null lets all through.
 *
 * @param wave {@link Wave#NONE} for the objects in no wave
 * @param text a part of the full name, in any case and with any quotes
 */
public record ObjectFilter(
        @Nullable Integer wave,
        @Nullable ObjectState state,
        @Nullable String text) {
    IntPredicate over(Project project) {
        String part = text == null ? null : Name.fold(text.strip());
        return unit -> (wave == null || project.waveOf(unit) == wave)
                && (state == null || project.status().stateOf(unit) == state)
                && (part == null || Name.fold(project.catalog().name(unit)).contains(part));
    }
}
