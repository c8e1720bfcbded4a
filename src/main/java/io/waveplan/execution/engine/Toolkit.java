package io.waveplan.execution.engine;

import io.waveplan.connections.Connections;
import io.waveplan.execution.command.Commands;
import io.waveplan.execution.store.Deployments;
import io.waveplan.execution.store.ObjectLogs;
import io.waveplan.execution.store.Translations;
import io.waveplan.execution.translate.Translator;
import io.waveplan.platform.Settings;
import org.springframework.stereotype.Component;

/** All that runners use, whichever run they work for. */
@Component
public record Toolkit(
        Connections connections,
        Translator translator,
        Commands commands,
        Translations translations,
        Deployments deployments,
        ObjectLogs logs,
        Settings settings) {}
