package io.waveplan.database.target;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A name as the target stores it: no quotes, and the letter case that its catalog shows. An absent part is empty. A
 * schema's own name is in {@code simple}.
 *
 * @param database empty for the one that the connection opens
 * @param variant what tells objects of one name apart: a routine's parameter types, or a trigger's table; null if nothing does
 */
public record TargetName(
        String database,
        String schema,
        String simple,
        @Nullable String variant) {

    List<String> parts() {
        return Stream.of(database, schema, simple)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    public TargetName inDatabase(String other) {
        return new TargetName(other, schema, simple, variant);
    }

    public TargetName withVariant(@Nullable String other) {
        return new TargetName(database, schema, simple, other);
    }
}
