package io.waveplan.execution.runners.command;

import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.FileSystemResource;
import org.springframework.mock.env.MockEnvironment;

/** The example settings, as they are shipped. */
final class ExampleCommands {
    private ExampleCommands() {}

    static CommandExecutor commands(Map<String, String> variables) {
        MockEnvironment environment = new MockEnvironment();
        variables.forEach(environment::setProperty);
        Uncheck.get(() -> new YamlPropertySourceLoader()
                        .load("example", new FileSystemResource("examples/runners/commands.yaml")))
                .forEach(environment.getPropertySources()::addLast);
        return new CommandExecutor(environment);
    }
}
