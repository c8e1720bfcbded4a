package io.waveplan.projects;

import io.waveplan.platform.access.Role;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.store.ProjectHeader;
import io.waveplan.projects.store.ProjectHistory;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.store.StaleProjectException;
import io.waveplan.projects.store.StoredCatalog;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.stereotype.Component;

/** All reads and changes of a project pass through here, which checks the workspace and the ETag, and retries stale work. */
@Component
public final class ProjectTransactions {
    private static final RetryTemplate RETRY = new RetryTemplate(RetryPolicy.builder()
            .predicate(StaleProjectException.class::isInstance)
            .maxRetries(2)
            .delay(Duration.ZERO)
            .build());
    private static final Pattern ETAG = Pattern.compile("\\s*(?:W/)?\"?(\\p{XDigit}+)-(\\d{1,18})-\\d+\"?\\s*");

    private final ProjectStore store;
    private final ProjectHistory history;
    private final Clock clock;

    /** A change to a project: one of the model's operations, with its arguments. */
    @FunctionalInterface
    public interface ProjectCommand<T> {
        Change<T> apply(Project project, Actor actor);
    }

    ProjectTransactions(ProjectStore store, ProjectHistory history, Clock clock) {
        this.store = store;
        this.history = history;
        this.clock = clock;
    }

    /** Planned dates move with the day, so the ETag names it too. {@code If-Match} asks only for the version. */
    <T> WithETag<T> withETag(ProjectHeader header, T body) {
        long day = LocalDate.now(clock).toEpochDay();
        return new WithETag<>(body, "\"%s-%d-%d\"".formatted(idPrefixOf(header), header.version(), day));
    }

    Actor actorOf(ProjectCall call) {
        return new Actor(
                call.actorName(),
                call.caller().role() == Role.ADMIN,
                clock.instant().truncatedTo(ChronoUnit.MILLIS));
    }

    ProjectHeader header(ProjectCall call) {
        return Optional.of(call.code())
                .filter(ProjectRequest.CODE.asMatchPredicate())
                .flatMap(store::find)
                .filter(header -> call.caller().sees(header.settings().workspace()))
                .orElseThrow(() -> notFound(call));
    }

    public <T> WithETag<T> read(ProjectCall call, Function<ProjectSnapshot, T> view) {
        return withRetry(call, snapshot -> withETag(snapshot.header(), view.apply(snapshot)));
    }

    public <R, T> WithETag<T> edit(
            ProjectCall call, ProjectCommand<R> command, BiFunction<ProjectSnapshot, R, T> view) {
        return prepareAndEdit(call, seen -> command, view);
    }

    /** Does the slow part of a change before the project is locked. */
    public <R, T> WithETag<T> prepareAndEdit(
            ProjectCall call,
            Function<ProjectSnapshot, ProjectCommand<R>> prepare,
            BiFunction<ProjectSnapshot, R, T> view) {
        ProjectStore.AppliedChange<R> applied =
                withRetry(call, seen -> apply(call, seen, seen.storedCatalog(), prepare.apply(seen)));
        return withETag(applied.after().header(), view.apply(applied.after(), applied.result()));
    }

    /** Applies a command whose result refers to the given catalog. It is for work inside {@link #withRetry}. */
    <R> ProjectStore.AppliedChange<R> apply(
            ProjectCall call, ProjectSnapshot seen, @Nullable StoredCatalog source, ProjectCommand<R> command) {
        Actor actor = actorOf(call);
        return store.change(seen, source, actor, call.dryRun(), current -> {
            checkPreconditions(call, current.header());
            return command.apply(current.project(), actor);
        });
    }

    /** Does work on the project as it is now, and again if another change makes what it read stale. */
    <T> T withRetry(ProjectCall call, Function<ProjectSnapshot, T> work) {
        try {
            return RETRY.invoke(() -> {
                ProjectSnapshot seen = store.open(header(call));
                checkPreconditions(call, seen.header());
                return work.apply(seen);
            });
        } catch (StaleProjectException e) {
            // A blob that stays unreadable wasn't replaced, but is damaged.
            throw e.getCause() != null
                    ? e
                    : ApiException.of(
                            ProjectProblem.PROJECT_CHANGED,
                            "The project kept changing under this call. Send it again.");
        }
    }

    void checkPreconditions(ProjectCall call, ProjectHeader header) {
        if (!call.caller().sees(header.settings().workspace())) {
            throw notFound(call);
        }
        String ifMatch = call.ifMatch();
        if (ifMatch != null
                && !ifMatch.strip().equals("*")
                && Arrays.stream(ifMatch.split(",", -1))
                        .map(ETAG::matcher)
                        .noneMatch(tag -> tag.matches() && matchesVersion(tag, call, header))) {
            throw ApiException.of(
                    ProjectProblem.STALE_ETAG,
                    "The project has changed since that ETag was given, last at %s. Read it again, and see its history.",
                    header.updatedAt());
        }
    }

    private boolean matchesVersion(MatchResult tag, ProjectCall call, ProjectHeader header) {
        long version = Long.parseLong(tag.group(2));
        if (!tag.group(1).equals(idPrefixOf(header)) || version > header.version()) {
            return false;
        }
        return version == header.version() || (call.ignoresProgress() && version >= history.lastDecision(header));
    }

    /** Tells a project from a deleted one that had its code. */
    private static String idPrefixOf(ProjectHeader header) {
        return StringUtils.substringBefore(header.id(), '-');
    }

    private static ApiException notFound(ProjectCall call) {
        return ApiException.of(
                ProjectProblem.PROJECT_NOT_FOUND,
                "You have no project '%s'. GET /projects lists yours.",
                StringUtils.abbreviate(call.code(), 80));
    }
}
