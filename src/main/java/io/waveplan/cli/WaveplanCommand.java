package io.waveplan.cli;

import io.waveplan.report.BuildVersion;
import io.waveplan.report.sections.ReportJson;
import java.util.Arrays;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

@Command(
        name = "java -jar waveplan.jar",
        description = "With no command, serves HTTP on 127.0.0.1:8080. Settings are given as --name=value.",
        subcommands = {PlanCommand.class, ExplainCommand.class, DiffCommand.class},
        mixinStandardHelpOptions = true,
        versionProvider = WaveplanCommand.class)
public final class WaveplanCommand implements CommandLine.IVersionProvider {
    private static final Set<String> OWN_OPTIONS = Set.of("-h", "--help", "-V", "--version");

    /** Whether a first argument is for the command line. Any other option is a setting of the service. */
    public static boolean isCommand(String firstArgument) {
        return !firstArgument.startsWith("--") || OWN_OPTIONS.contains(firstArgument);
    }

    /** Runs a command, and returns its exit status. */
    public static int run(String... args) {
        Thread warmUp = new Thread(ReportJson::prepare, "warm-up");
        warmUp.setDaemon(true);
        warmUp.start();
        return commandLine().execute(args);
    }

    public static CommandLine commandLine() {
        CommandLine commandLine = new CommandLine(new WaveplanCommand());
        CommandLine.IParameterExceptionHandler withUsage = commandLine.getParameterExceptionHandler();
        // A path or pattern may start with @, which picocli would take for a file of arguments.
        return commandLine
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, args) -> Arrays.asList(args).contains("--json")
                        ? usageErrorAsJson(e)
                        : withUsage.handleParseException(e, args));
    }

    @Override
    public String[] getVersion() {
        return new String[] {"Waveplan " + BuildVersion.CURRENT};
    }

    private static int usageErrorAsJson(ParameterException e) {
        new JsonOutput(e.getCommandLine().getOut()).showError(String.valueOf(e.getMessage()));
        return CommandLine.ExitCode.USAGE;
    }
}
