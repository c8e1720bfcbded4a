package io.waveplan;

import io.waveplan.cli.WaveplanCommand;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Runs a command if the first argument is one, and otherwise serves HTTP. A command starts no Spring context. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public final class Waveplan {
    private Waveplan() {}

    public static void main(String[] args) {
        if (args.length > 0 && WaveplanCommand.isCommand(args[0])) {
            System.exit(WaveplanCommand.run(args));
        }
        SpringApplication.run(Waveplan.class, args);
    }
}
