package io.waveplan.projects.view;

@Schema(description = "What a transition changed.")
public record TransitionReport(
        @Schema(description = "How many objects changed.") int changed,
        @Schema(description = "Those, as they are now." + Some.FIRST) List<ObjectView> items) {}
