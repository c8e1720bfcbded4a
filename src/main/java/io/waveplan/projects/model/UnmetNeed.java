package io.waveplan.projects.model;

/** An object's need that stands in its way. */
public record UnmetNeed(int object, int need, UnmetNeedReason reason) {
    public String describe(Project project) {
        int wave = project.waveOf(need);
        return "%s needs %s, which %s%s"
                .formatted(
                        project.catalog().name(object),
                        project.catalog().name(need),
                        reason.clause(),
                        wave == Wave.NONE ? "" : " (wave " + wave + ")");
    }
}
