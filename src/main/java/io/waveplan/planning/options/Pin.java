package io.waveplan.planning.options;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import org.apache.commons.lang3.StringUtils;

@Schema(description = "Holds an object in a wave.")
public record Pin(
        @Schema(description = "An id, a name, or a pattern with `*` or `?`.", example = "crm.Customer")
        String object,

        @Schema(description = "The wave's number, from 1.", example = "2")
        Integer wave)
        implements OptionEntry {

    public Pin {
        if (StringUtils.isBlank(object)) {
            throw new InvalidOptionException("pins", OptionFault.PIN_WITHOUT_OBJECT, PlanOption.exampleOf(Pin.class));
        }
        if (wave == null || wave < 1) {
            throw new InvalidOptionException("pins", OptionFault.PIN_WITHOUT_WAVE, object);
        }
    }

    @Override
    public String summary() {
        return object + " in wave " + wave;
    }
}
