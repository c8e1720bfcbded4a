package io.waveplan.execution.engine;

import jakarta.validation.constraints.Positive;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * How much is done side by side.
 *
 * @param waves on one replica
 * @param tasks in one wave, beside the one that deploys
 */
@Validated
@ConfigurationProperties("waveplan.execution")
record ExecutionSettings(
        @DefaultValue("2") @Positive int waves,
        @DefaultValue("4") @Positive int tasks) {}
