package io.waveplan.waves;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.BuildVersion;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
final class WavesConfiguration {

    @Bean
    MemoryBudget memoryBudget(LimitSettings limits) {
        return MemoryBudget.ofHeap(limits.largeRuns());
    }

    @Bean
    OpenAPI openApi() {
        return new OpenAPI()
                .info(new Info()
                        .title("Waveplan")
                        .version(BuildVersion.CURRENT)
                        .description("Plans a database or ETL migration as waves: ordered batches that a team can"
                                + " deploy and test one at a time. Start with `POST /waves`."));
    }
}
