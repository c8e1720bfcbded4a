package io.waveplan.execution;

import io.waveplan.platform.access.AccessProblem;
import io.waveplan.platform.access.Role;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.util.List;

/** What the history calls the requests about runs. */
enum WaveRunAction implements CamelCaseEnum {
    RUN,
    TRANSLATE,
    STOP,
    EDIT_TRANSLATION,
    REDEPLOY,
    ACCEPT_LOSSES,
    ACTIVATE;

    /** A change that is only a line of the history. */
    <T> Change<T> asChange(Project project, String summary, int wave, List<String> objects, T result) {
        return new Change<>(project, new Change.HistoryEvent(this, summary, wave, objects), result);
    }

    /** All of these send SQL or start programs with the operator's logins. */
    static void requireAdmin(ProjectCall call) {
        if (call.caller().role() != Role.ADMIN) {
            throw ApiException.of(
                    AccessProblem.FORBIDDEN,
                    "Running a wave, and changing what it runs, needs the role admin. Ask the operator for it.");
        }
    }
}
