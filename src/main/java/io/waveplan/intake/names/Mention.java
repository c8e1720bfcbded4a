package io.waveplan.intake.names;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import org.jspecify.annotations.Nullable;

/**
 * A name as one end of a reference gives it.
 *
 * @param type null if the input doesn't say
 * @param provesObject whether an object of this name exists even if nothing declares it
 * @param usage null unless the name was found in SQL text
 */
public record Mention(
        Name name,
        @Nullable ObjectType type,
        boolean provesObject,
        @Nullable Usage usage) {
    public Mention(Name name, @Nullable ObjectType type, boolean provesObject) {
        this(name, type, provesObject, null);
    }

    public Mention named(Name other) {
        return new Mention(other, type, provesObject, usage);
    }

    public static Mention used(Name name, Usage usage) {
        return new Mention(name, null, false, usage);
    }

    public static Mention of(Name name, @Nullable ObjectType type) {
        return new Mention(name, type, false);
    }
}
