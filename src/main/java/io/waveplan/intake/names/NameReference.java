package io.waveplan.intake.names;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.references.SqlReference;
import org.jspecify.annotations.Nullable;

/**
 * A name as one end of a reference gives it.
 *
 * @param type null if the input doesn't say
 * @param provesObject whether an object of this name exists even if nothing declares it
 * @param usage null unless the name was found in SQL text
 */
public record NameReference(
        Name name,
        @Nullable ObjectType type,
        boolean provesObject,
        @Nullable NameUsage usage) {
    public NameReference(Name name, @Nullable ObjectType type, boolean provesObject) {
        this(name, type, provesObject, null);
    }

    public NameReference named(Name other) {
        return new NameReference(other, type, provesObject, usage);
    }

    public static NameReference used(Name name, NameUsage usage) {
        return new NameReference(name, null, false, usage);
    }

    public static NameReference of(SqlReference reference) {
        return used(reference.name(), reference.usage());
    }

    public static NameReference of(Name name, @Nullable ObjectType type) {
        return new NameReference(name, type, false);
    }
}
