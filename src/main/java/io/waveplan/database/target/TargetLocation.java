package io.waveplan.database.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.ObjectType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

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

    static TargetLocation of(@Nullable String account, @Nullable String database, @Nullable String schema) {
        // An organization's name has only letters and digits, so the first hyphen ends it.
        if (account == null || database == null || schema == null || !account.matches("[A-Za-z0-9]+-[\\w-]+")) {
            return new TargetLocation(account, database, schema, null);
        }
        String link = "https://app.snowflake.com/%s/#/data/databases/%s/schemas/%s"
                .formatted(
                        account.replaceFirst("-", "/"),
                        UriUtils.encode(database, UTF_8),
                        UriUtils.encode(schema, UTF_8));
        return new TargetLocation(account, database, schema, link);
    }

    /** Where an object lies, whose name may give another database or schema. */
    public TargetLocation of(ObjectType type, TargetName name) {
        if (type.equals(ObjectType.DATABASE)) {
            return of(account, name.simple(), null);
        }
        String ownSchema = type.equals(ObjectType.SCHEMA) ? name.simple() : name.schema();
        return of(
                account,
                name.database().isEmpty() ? database : name.database(),
                ownSchema.isEmpty() ? schema : ownSchema);
    }

    /** The name with the parts that it left to the connection. */
    public TargetName complete(ObjectType type, TargetName name) {
        TargetLocation place = of(type, name);
        return new TargetName(
                type.equals(ObjectType.DATABASE) ? "" : Objects.toString(place.database, ""),
                type.isContainer() ? "" : Objects.toString(place.schema, ""),
                name.simple(),
                name.variant());
    }
}
