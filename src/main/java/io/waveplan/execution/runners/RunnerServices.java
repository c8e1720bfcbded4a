package io.waveplan.execution.runners;

import io.waveplan.execution.runners.command.CommandExecutor;
import io.waveplan.execution.runners.command.ExclusiveCommands;
import io.waveplan.execution.runners.translate.Translator;
import io.waveplan.execution.store.DeploymentRepository;
import io.waveplan.execution.store.ObjectLogRepository;
import io.waveplan.execution.store.TranslationRepository;
import io.waveplan.platform.connections.Connections;
import io.waveplan.waves.PlanSettings;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** All that runners use, whichever run they work for. */
@Component
public record RunnerServices(
        Connections connections,
        Translator translator,
        CommandExecutor commands,
        ExclusiveCommands exclusiveCommands,
        TranslationRepository translations,
        DeploymentRepository deployments,
        ObjectLogRepository logs,
        PlanSettings settings,
        Clock clock) {}
