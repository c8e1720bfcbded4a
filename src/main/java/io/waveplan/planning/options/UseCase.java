package io.waveplan.planning.options;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

@Schema(description = "A slice of the business, which gets waves of its own.")
public record UseCase(
        @Schema(description = "Its name, which its waves carry.", example = "Billing")
        String name,

        @Schema(description = "Patterns, as in `prioritize`.", example = "[\"billing.*\"]")
        List<String> patterns)
        implements OptionEntry {

    public UseCase {
        if (StringUtils.isBlank(name)) {
            throw new InvalidOptionException(
                    "useCases", OptionFault.USE_CASE_WITHOUT_NAME, PlanOption.exampleOf(UseCase.class));
        }
        if (patterns == null || patterns.isEmpty()) {
            throw new InvalidOptionException("useCases", OptionFault.USE_CASE_WITHOUT_PATTERNS, name);
        }
        patterns = PlanOptions.checkedPatterns("useCases", patterns);
    }

    @Override
    public String summary() {
        return name;
    }
}
