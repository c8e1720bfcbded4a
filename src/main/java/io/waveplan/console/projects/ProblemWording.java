package io.waveplan.console.projects;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.platform.access.AccessProblem;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.CommonProblem;
import io.waveplan.platform.http.ProblemCode;
import io.waveplan.projects.ProjectProblem;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.report.view.DisplayFormat;
import java.time.Instant;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The console's sentences for refusals and problems, made from their codes and values. The API's advice names its fields
 * and calls, where a page has labels and buttons. Whatever isn't listed here reads as in the API.
 */
final class ProblemWording {
    private static final Map<String, String> FIELD_LABELS = Map.of(
            "plannedStart", "the start",
            "plannedEnd", "the end",
            "minSize", "the smallest size",
            "maxSize", "the largest size");

    private ProblemWording() {}

    static String of(Refusal refusal) {
        String format = switch (refusal.reason()) {
            case PROJECT_STARTED ->
                "Deployment has begun, and its progress holds for this target only. An admin can change it under Settings, Target, which resets that.";
            case OTHER_TARGET -> "The project deploys to '%s', not to '%s'. Change that under Settings, Target.";
            case TARGET_MOVED ->
                "The connection '%s' no longer opens the database that the project has deployed to. Have it pointed back, or take the new one under Settings, Target.";
            case TARGETS_SPLIT ->
                "Earlier runs deployed to several targets: %s. Choose the project's one under Settings, Target.";
            case UNKNOWN_IDS -> "The catalog has no object %s.";
            case DRAFT_OUT_OF_ORDER ->
                "Wave %d stands before something it needs: %s. Move what it needs into it or before it.";
            case ALREADY_CLAIMED ->
                "%s is claimed by %s, since %s. Ask them to release it, or an admin to take it over.";
            case ONLY_DEFERRED_LEFT ->
                "%s has completed its tasks, and only its deferred statements are left. Run or skip them on its page.";
            case OBJECT_SKIPPED -> "%s is skipped. Return it to the pool first.";
            case OBJECT_HELD_UP -> "%s is held up by something skipped. Return that to the pool first.";
            case IN_STARTED_WAVE ->
                "%s is in wave %d, which has started. Skip it and return it to the pool to take it out.";
            case CASCADES_FROM_STARTED_WAVE ->
                "%s would have to come along, but is in wave %d, which has started. Skip it and return it to the pool to take it out.";
            default -> refusal.reason().format();
        };
        return refusal.sentence(format, ProblemWording::show);
    }

    static String of(InvalidOptionException e) {
        String label = FIELD_LABELS.getOrDefault(e.field(), e.field());
        Object[] values = e.values().toArray();
        return StringUtils.capitalize(
                switch (e.fault()) {
                    case MIN_SIZE_ABOVE_MAX_SIZE ->
                        "The smallest size is %s, which is above the largest size %s. Lower the smallest size or raise the largest size."
                                .formatted(values);
                    case END_BEFORE_START -> "The end %s is before the start %s. Change one of them.".formatted(values);
                    case NO_IDS -> "No object is ticked. Tick at least one.";
                    case SKIP_WITHOUT_REASON -> "Skipping needs a reason. Say why the object is left behind.";
                    case MISSING_CONNECTION -> label + " is missing. Choose a connection.";
                    default -> e.fault().describe(label, e.values());
                });
    }

    static String of(ApiException e) {
        ProblemCode code = e.code();
        Object[] values = e.arguments().toArray();
        if (code == ProjectProblem.PROJECT_NOT_FOUND) {
            return "You have no project '%s'. It may be deleted, or in another workspace.".formatted(values);
        }
        if (code == AccessProblem.PATH_NOT_FOUND) {
            return "The path '%s' doesn't exist on the server. Check it, or upload the files.".formatted(values);
        }
        if (code == AccessProblem.PATH_OUTSIDE_ROOTS) {
            return "The path '%s' is outside the project roots of the workspace '%s'. Upload the files, or ask the operator to add the folder to waveplan.project-roots or to the workspace's own."
                    .formatted(values);
        }
        if (code == CommonProblem.MISSING_INPUT) {
            return "projectPath".equals(e.field()) ? "Name a folder or a file." : "Choose or drop at least one file.";
        }
        return code == CommonProblem.INVALID_OPTION ? StringUtils.capitalize(e.getMessage()) : e.getMessage();
    }

    private static Object show(Object value) {
        if (value instanceof Instant time) {
            return new DisplayFormat().time(time);
        }
        return value instanceof Task task ? new ProjectWording().label(task) : value;
    }
}
