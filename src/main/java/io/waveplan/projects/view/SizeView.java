package io.waveplan.projects.view;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Volume;
import io.waveplan.projects.model.catalog.Catalog;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

@Schema(description = "How much some objects come to, as far as the input says.")
public record SizeView(
        @Schema(description = "How many they are.") int objects,
        @Schema(description = "The rows of their tables.") long rows,
        @Schema(description = "The bytes of their tables.") long bytes,

        @Schema(description = "The characters of their code.")
        long characters,

        @Schema(description = "Their effort, in hours.") double effortHours) {

    static SizeView of(Catalog catalog, IntStream units) {
        int[] all = units.toArray();
        List<Volume> volumes =
                Arrays.stream(all).mapToObj(unit -> catalog.unit(unit).volume()).toList();
        return new SizeView(
                all.length,
                volumes.stream()
                        .mapToLong(volume -> requireNonNullElse(volume.rows(), 0L))
                        .sum(),
                volumes.stream()
                        .mapToLong(volume -> requireNonNullElse(volume.bytes(), 0L))
                        .sum(),
                Arrays.stream(all)
                        .mapToLong(unit -> catalog.facts().characters()[unit])
                        .sum(),
                volumes.stream()
                        .mapToDouble(volume -> requireNonNullElse(volume.effortHours(), 0.0))
                        .sum());
    }
}
