package io.waveplan.platform;

import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
final class ClockConfiguration {

    /** In UTC, so that all replicas agree on the date. A test replaces it with a {@code @Primary} bean. */
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
