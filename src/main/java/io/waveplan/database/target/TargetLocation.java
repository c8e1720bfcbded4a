package io.waveplan.database.target;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.ObjectType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Schema(description = "Where a connection deploys, as its server says. What it doesn't have, or doesn't say, is null.")
public record TargetLocation(
        @Schema(description = "Snowflake's account, as ORG-ACCOUNT.", nullable = true) @Nullable
        String account,

        @Schema(description = "The database or, on BigQuery, the project.", nullable = true) @Nullable
        String database,

        @Schema(description = "Where a name without a schema goes.", nullable = true) @Nullable
        String schema,

        @Schema(description = "The address of that schema in Snowflake's web interface.", nullable = true) @Nullable
        String link) {

    /** The name with the parts that it left to the connection. */
    public TargetName complete(ObjectType type, TargetName name) {
        return new TargetName(
                type.equals(ObjectType.DATABASE) ? "" : Objects.toString(databaseOf(type, name), ""),
                type.isContainer() ? "" : Objects.toString(schemaOf(type, name), ""),
                name.simple(),
                name.variant());
    }

    @Nullable
    String databaseOf(ObjectType type, TargetName name) {
        if (type.equals(ObjectType.DATABASE)) {
            return name.simple();
        }
        return name.database().isEmpty() ? database : name.database();
    }

    @Nullable
    String schemaOf(ObjectType type, TargetName name) {
        if (type.equals(ObjectType.DATABASE)) {
            return null;
        }
        String own = type.equals(ObjectType.SCHEMA) ? name.simple() : name.schema();
        return own.isEmpty() ? schema : own;
    }
}
