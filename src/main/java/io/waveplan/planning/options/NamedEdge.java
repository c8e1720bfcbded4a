package io.waveplan.planning.options;

import io.swagger.v3.oas.annotations.media.Schema;

@Schema(description = "A dependency: `from` needs `to`.")
public record NamedEdge(
        @Schema(description = "The id or name of the object that has the need.", example = "sales.Order")
        String from,

        @Schema(description = "The id or name of the object that it needs.", example = "crm.Customer")
        String to)
        implements OptionEntry {

    @Override
    public String summary() {
        return from + " → " + to;
    }
}
