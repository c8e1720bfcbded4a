package io.waveplan.execution;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TargetType;
import io.waveplan.execution.runners.ExecutionProblem;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.ProjectTransactions;
import io.waveplan.projects.WithETag;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.messages.Phrases;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The kinds of loss that a project's conversions may have. Only an admin decides on them. */
@Service
public class LossService {
    private final ProjectTransactions projects;

    @Schema(name = "LossesRequest", description = "Kinds of loss to decide on. All others stay as they are.")
    public record LossesRequest(
            @Schema(description = "The kinds to accept.", example = "[\"check\", \"default\"]") @Nullable
            List<String> accept,

            @Schema(description = "The kinds to accept no longer. What is deployed stays.", example = "[]") @Nullable
            List<String> withdraw) {}

    @Schema(name = "Losses", description = "Every kind of loss, and whether the project accepts it.")
    public record LossesView(
            @Schema(description = "The vendor that they are accepted for.", nullable = true) @Nullable
            TargetType target,

            @Schema(description = "The kinds.") List<LossKindView> kinds) {
        static LossesView of(ProjectSettings settings) {
            return new LossesView(
                    settings.target(),
                    Arrays.stream(LossKind.values())
                            .map(kind -> new LossKindView(
                                    kind,
                                    kind.meaning(),
                                    settings.acceptedLosses().contains(kind)))
                            .toList());
        }
    }

    @Schema(name = "LossKindState", description = "One kind of loss.")
    public record LossKindView(
            @Schema(description = "Its word.") LossKind kind,

            @Schema(description = "What accepting it means.")
            String meaning,

            @Schema(description = "Whether an admin has accepted it.")
            boolean accepted) {}

    LossService(ProjectTransactions projects) {
        this.projects = projects;
    }

    public WithETag<LossesView> get(ProjectCall call) {
        return projects.read(call, snapshot -> LossesView.of(snapshot.header().settings()));
    }

    /** A run that waits for one of the accepted kinds goes on by itself. */
    public WithETag<LossesView> decide(ProjectCall call, LossesRequest request) {
        WaveRunAction.requireAdmin(call);
        Set<LossKind> accept = kindsOf("accept", request.accept());
        Set<LossKind> withdraw = kindsOf("withdraw", request.withdraw());
        if (accept.stream().anyMatch(withdraw::contains)) {
            throw ApiException.invalidOption("withdraw", "accept and withdraw name the same kind. Give it in one.");
        }
        return projects.edit(
                call,
                (project, actor) -> decide(project, accept, withdraw),
                (after, settings) -> LossesView.of(settings));
    }

    private static Change<ProjectSettings> decide(Project project, Set<LossKind> accept, Set<LossKind> withdraw) {
        ProjectSettings old = project.settings();
        TargetType target = old.target();
        if (target == null) {
            throw ApiException.of(
                    ExecutionProblem.NO_TARGET,
                    "Losses are accepted for a target, and the project has none. Set it with PATCH /projects/%s.",
                    old.code());
        }
        Set<LossKind> before = old.acceptedLosses();
        Set<LossKind> after = EnumSet.noneOf(LossKind.class);
        after.addAll(before);
        after.addAll(accept);
        after.removeAll(withdraw);
        if (after.equals(before)) {
            return new Change<>(project, null, old);
        }
        Map<String, Set<LossKind>> byTarget = new TreeMap<>(old.lossesByTarget());
        byTarget.put(target.id(), after);
        ProjectSettings next = old.withLosses(byTarget);
        String summary = Stream.of(
                        sentence(
                                "Accepted these losses on %s: %s.",
                                target, accept.stream().filter(kind -> !before.contains(kind))),
                        sentence(
                                "No longer accepted these losses on %s: %s.",
                                target, withdraw.stream().filter(before::contains)))
                .filter(StringUtils::isNotEmpty)
                .collect(Collectors.joining(" "));
        return WaveRunAction.ACCEPT_LOSSES.asChange(
                project.edit().settings(next).build(), summary, Wave.NONE, List.of(), next);
    }

    private static String sentence(String format, TargetType target, Stream<LossKind> kinds) {
        String words = LossKind.words(kinds);
        return words.isEmpty() ? "" : format.formatted(target.displayName(), words);
    }

    private static Set<LossKind> kindsOf(String field, @Nullable List<String> words) {
        Set<LossKind> kinds = EnumSet.noneOf(LossKind.class);
        for (String word : Objects.requireNonNullElse(words, List.<String>of())) {
            kinds.add(LossKind.named(word)
                    .orElseThrow(() -> ApiException.invalidOption(
                            field,
                            "%s holds %s, which is no kind of loss. Give any of %s.",
                            field,
                            Phrases.quote(String.valueOf(word)),
                            LossKind.words(Arrays.stream(LossKind.values())))));
        }
        return kinds;
    }
}
