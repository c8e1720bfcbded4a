package io.waveplan.projects.view;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.catalog.Task;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

@Schema(description = "The objects that are at one task.")
public record TaskGroup(
        @Schema(description = "The task.") Task task,

        @Schema(description = "The objects, in deployment order.")
        List<ObjectView> objects) {

    public static List<TaskGroup> of(List<ObjectView> objects) {
        return objects.stream()
                .collect(Collectors.groupingBy(
                        object -> requireNonNull(object.task()), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new TaskGroup(group.getKey(), group.getValue()))
                .toList();
    }
}
