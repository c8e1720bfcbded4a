package io.waveplan.intake.names;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import org.jspecify.annotations.Nullable;

/**
 * A name as one end of a reference gives it.
 *
 * @param type null if the input doesn't say
 * @param provesObject whether an object of this name exists even if nothing declares it
 */
public record Mention(Name name, @Nullable ObjectType type, boolean provesObject) {
    public static Mention of(Name name, @Nullable ObjectType type) {
        return new Mention(name, type, false);
    }
}
