package io.waveplan.platform.connections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.ConnectionSettings;

@Schema(name = "Connection", description = "A database that the operator has configured.")
public record ConnectionSummary(
        @Schema(description = "What a request calls it.", example = "warehouse")
        String name,

        @Schema(description = "Its kind. The catalogs of {catalogs} can be read.", example = "postgresql")
        String dialect) {
    static ConnectionSummary of(ConnectionSettings database) {
        return new ConnectionSummary(database.name(), database.dialect());
    }
}
