package io.waveplan.execution.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.waveplan.database.target.ObjectDefinitions.StoredObject;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.database.target.TargetName;
import io.waveplan.estate.ObjectType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * An object that a run has put on a target.
 *
 * @param category the type that it has there
 * @param name with the parts that the connection supplied
 * @param deferred the statements that are still to be run, once rows are in
 * @param inventory null if it was deployed before these were kept
 * @param reopenedAt when an admin asked to have it deployed again; null unless that is still to be done
 */
public record Deployment(
        String category,
        TargetName name,
        String fullName,
        @Nullable String link,
        List<String> deferred,
        @Nullable Inventory inventory,
        @Nullable Instant reopenedAt) {
    /**
     * What the deployment made, as the target then showed it.
     *
     * @param objects the object itself, and then any others that its SQL creates; empty if that only adds to another
     * @param parts the identities of what would be dropped with it
     * @param statements its definition; empty where the target can't write that out
     * @param handSqlDigest that of its SQL if an admin wrote it; else that of an empty text
     */
    public record Inventory(
            List<MadeObject> objects, List<String> parts, List<String> statements, String handSqlDigest) {
        public static Inventory of(
                List<MadeObject> objects, List<String> parts, List<String> statements, @Nullable String handSql) {
            return new Inventory(objects, parts, statements, digestOf(handSql));
        }

        public boolean wasMadeBy(@Nullable String handSql) {
            return handSqlDigest.equals(digestOf(handSql));
        }

        private Inventory with(List<String> more) {
            return new Inventory(
                    objects,
                    parts,
                    Stream.concat(statements.stream(), more.stream()).toList(),
                    handSqlDigest);
        }

        private static String digestOf(@Nullable String sql) {
            return DigestUtils.sha256Hex(Objects.toString(sql, ""));
        }
    }

    /** One object on the target. Where that gives no identity, the name has to do. */
    public record MadeObject(
            String category, TargetName name, @Nullable String identity) {
        public boolean is(StoredObject stored) {
            return identity == null || identity.equals(stored.identity());
        }
    }

    /** Takes what the deferred statements have added to its definition. */
    public Deployment finished(List<String> added) {
        return new Deployment(
                category,
                name,
                fullName,
                link,
                List.of(),
                inventory == null ? null : inventory.with(added),
                reopenedAt);
    }

    @JsonIgnore
    public boolean isReopened() {
        return reopenedAt != null;
    }

    /** A schema or database may have been there before, and holds other objects. */
    @JsonIgnore
    public boolean isReplaceable() {
        return !ObjectType.of(category).isContainer()
                && (inventory == null
                        ? !category.equals("CONSTRAINT")
                        : !inventory.objects().isEmpty());
    }

    /** The same in a copy of its database, which may have another name. */
    public Deployment copiedTo(TargetLocation here, Predicate<String> wasOwnDatabase, TargetDialect dialect) {
        UnaryOperator<TargetName> moved =
                old -> wasOwnDatabase.test(old.database()) && !old.database().isEmpty()
                        ? old.inDatabase(Objects.toString(here.database(), ""))
                        : old;
        ObjectType type = ObjectType.of(category);
        TargetName now = moved.apply(name);
        return new Deployment(
                category,
                now,
                dialect.fullName(here, type, now),
                dialect.locationOf(here, type, now).link(),
                deferred,
                inventory == null
                        ? null
                        : new Inventory(
                                inventory.objects().stream()
                                        .map(made -> new MadeObject(
                                                made.category(), moved.apply(made.name()), made.identity()))
                                        .toList(),
                                inventory.parts(),
                                inventory.statements(),
                                inventory.handSqlDigest()),
                reopenedAt);
    }

    Deployment reopened(Instant now) {
        return new Deployment(category, name, fullName, link, deferred, inventory, now);
    }
}
