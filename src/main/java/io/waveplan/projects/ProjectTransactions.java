package io.waveplan.projects;

import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.store.Head;
import io.waveplan.projects.store.History;
import io.waveplan.projects.store.Overtaken;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.store.Snapshot;
import io.waveplan.projects.store.StoredCatalog;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The one way to a project: it checks the workspace and the ETag, and redoes work that a change has overtaken. */
@Component
public final class ProjectTransactions {
    private static final int TRIES = 3;
    private static final Pattern ETAG = Pattern.compile("\\s*(?:W/)?\"?(\\p{XDigit}+)-(\\d{1,18})-\\d+\"?\\s*");

    private final ProjectStore store;
    private final History history;

    /** One of the model's verbs, with its arguments. */
    @FunctionalInterface
    public interface ProjectCommand<T> {
        Change<T> apply(Project project, Actor actor);
    }

    ProjectTransactions(ProjectStore store, History history) {
        this.store = store;
        this.history = history;
    }

    public static LocalDate today() {
        return LocalDate.now(ZoneOffset.UTC);
    }

    /** Planned dates move with the day, so the ETag names it too. {@code If-Match} asks only for the version. */
    static <T> WithETag<T> withETag(Head head, T body) {
        return new WithETag<>(body, "\"%s-%d-%d\"".formatted(idPrefixOf(head), head.version(), today().toEpochDay()));
    }

    Head head(ProjectCall call) {
        return Optional.of(call.code())
                .filter(ProjectRequest.CODE.asMatchPredicate())
                .flatMap(store::find)
                .filter(head -> call.caller().sees(head.charter().workspace()))
                .orElseThrow(() -> notFound(call));
    }

    public <T> WithETag<T> read(ProjectCall call, Function<Snapshot, T> view) {
        return withRetry(call, snapshot -> withETag(snapshot.head(), view.apply(snapshot)));
    }

    public <R, T> WithETag<T> edit(ProjectCall call, ProjectCommand<R> verb, BiFunction<Snapshot, R, T> view) {
        return prepareAndEdit(call, seen -> verb, view);
    }

    /** Does the slow part of a change before the project is locked. */
    public <R, T> WithETag<T> prepareAndEdit(
            ProjectCall call, Function<Snapshot, ProjectCommand<R>> prepare, BiFunction<Snapshot, R, T> view) {
        ProjectStore.Applied<R> applied =
                withRetry(call, seen -> apply(call, seen, seen.source(), prepare.apply(seen)));
        return withETag(applied.after().head(), view.apply(applied.after(), applied.result()));
    }

    /** Applies a verb whose result stands on the given catalog. It is for work inside {@link #withRetry}. */
    <R> ProjectStore.Applied<R> apply(
            ProjectCall call, Snapshot seen, @Nullable StoredCatalog source, ProjectCommand<R> verb) {
        Actor actor = call.actor();
        return store.change(seen, source, actor, call.dryRun(), current -> {
            checkPreconditions(call, current.head());
            return verb.apply(current.project(), actor);
        });
    }

    <T> T withRetry(ProjectCall call, Function<Snapshot, T> work) {
        for (int tried = 1; ; tried++) {
            try {
                Snapshot seen = store.open(head(call));
                checkPreconditions(call, seen.head());
                return work.apply(seen);
            } catch (Overtaken e) {
                if (tried == TRIES) {
                    // A blob that stays unreadable wasn't replaced, but is damaged.
                    throw e.getCause() != null
                            ? e
                            : conflict("project-changed", "The project kept changing under this call. Send it again.");
                }
            }
        }
    }

    void checkPreconditions(ProjectCall call, Head head) {
        if (!call.caller().sees(head.charter().workspace())) {
            throw notFound(call);
        }
        String ifMatch = call.ifMatch();
        if (ifMatch != null
                && !ifMatch.strip().equals("*")
                && Arrays.stream(ifMatch.split(",", -1))
                        .map(ETAG::matcher)
                        .noneMatch(tag -> tag.matches() && matchesVersion(tag, call, head))) {
            throw new ApiException(Problem.of(
                    HttpStatus.PRECONDITION_FAILED,
                    "stale-etag",
                    "The project has changed since that ETag was given, last at %s. Read it again, and see its history."
                            .formatted(head.updatedAt()),
                    null));
        }
    }

    public static ApiException conflict(String code, String detail) {
        return new ApiException(Problem.of(HttpStatus.CONFLICT, code, detail, null));
    }

    private boolean matchesVersion(MatchResult tag, ProjectCall call, Head head) {
        long version = Long.parseLong(tag.group(2));
        if (!tag.group(1).equals(idPrefixOf(head)) || version > head.version()) {
            return false;
        }
        return version == head.version() || (call.ignoresProgress() && version >= history.lastDecision(head));
    }

    /** Tells a project from a deleted one that had its code. */
    private static String idPrefixOf(Head head) {
        return StringUtils.substringBefore(head.id(), '-');
    }

    private static ApiException notFound(ProjectCall call) {
        return ApiException.notFound(
                "project-not-found",
                "You have no project '%s'. GET /projects lists yours."
                        .formatted(StringUtils.abbreviate(call.code(), 80)));
    }
}
