package io.waveplan.execution.runners.command;

import io.waveplan.database.SecretMasker;
import java.io.File;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * One command, as the operator configures it.
 *
 * @param arguments the program first
 * @param environment what it gets beside {@link #INHERITED}; every fixed value counts as a secret
 * @param directory empty for the project's folder, or else the service's
 */
record CommandSettings(
        @DefaultValue List<String> arguments,
        @DefaultValue Map<String, String> environment,
        @DefaultValue("") String directory,

        @DefaultValue("1h") @DurationUnit(ChronoUnit.SECONDS)
        Duration timeout) {

    /** What a program needs to find its own files. The service's other variables may hold its passwords. */
    private static final Set<String> INHERITED = Set.of(
            "PATH", "HOME", "USER", "LANG", "LC_ALL", "TZ", "TMPDIR", "JAVA_HOME", "SystemRoot", "USERPROFILE", "TEMP");

    /** A shorter value is a switch, and hiding it would make the output unreadable. */
    private static final int MIN_SECRET_LENGTH = 6;

    private static final Pattern BRACES = Pattern.compile("\\$\\{[\\w.-]++}|\\{\\w++}");
    private static final Pattern GIVES_PASSWORD = Pattern.compile("(?i)(?:password|pwd)=.|^--password$");

    /** Stops the start if the settings break a rule. No value is quoted. */
    void check(String setting) {
        require(
                !arguments.isEmpty()
                        && !arguments.get(0).isBlank()
                        && Placeholder.of(arguments.get(0)).isEmpty(),
                setting + ".arguments must be a list that starts with a program");
        require(timeout.toMillis() > 0, setting + ".timeout must be above zero");
        require(!BRACES.matcher(directory).find(), setting + ".directory must be a fixed path");
        environment.forEach((name, value) -> {
            require(
                    name.matches("[A-Za-z_]\\w*"),
                    setting + ".environment must have names of letters, digits and underscores");
            if (BRACES.matcher(value).matches()) {
                checkPlaceholder(setting + ".environment." + name, value);
            }
        });
        SecretMasker secrets = new SecretMasker(fixedSecrets());
        for (int at = 0; at < arguments.size(); at++) {
            String argument = arguments.get(at);
            String property = "%s.arguments[%d]".formatted(setting, at);
            checkPlaceholder(property, argument);
            boolean credential =
                    Placeholder.of(argument).filter(Placeholder::isCredential).isPresent()
                            || GIVES_PASSWORD.matcher(argument).find()
                            || secrets.mask(argument).equals("***");
            require(
                    !credential,
                    property
                            + " is a credential, which any user of the machine could read there. Give it only under environment");
        }
    }

    /** The program and its arguments. */
    List<String> commandLine(PlaceholderValues values) throws CommandNotStartedException {
        List<String> line = new ArrayList<>();
        for (String argument : arguments) {
            String value = substitute(argument, values);
            // Many programs read more arguments from the file that follows an at sign.
            if (Placeholder.of(argument).isPresent() && value.matches("(?s)[-@].*|")) {
                throw new CommandNotStartedException(
                        "its %s, '%s', is empty or could be read as an option".formatted(argument, value));
            }
            line.add(value);
        }
        return line;
    }

    ProcessBuilder processBuilder(PlaceholderValues values) throws CommandNotStartedException {
        ProcessBuilder process = new ProcessBuilder(commandLine(values)).redirectErrorStream(true);
        process.environment().keySet().retainAll(INHERITED);
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            process.environment().put(variable.getKey(), substitute(variable.getValue(), values));
        }
        if (!directory.isEmpty()) {
            process.directory(new File(directory));
        } else if (values.has(Placeholder.PROJECT_FOLDER)) {
            process.directory(new File(values.valueOf(Placeholder.PROJECT_FOLDER)));
        }
        return process;
    }

    SecretMasker secrets(PlaceholderValues values) throws CommandNotStartedException {
        List<String> secrets = new ArrayList<>(fixedSecrets());
        for (String value : environment.values()) {
            if (Placeholder.of(value).filter(Placeholder::isCredential).isPresent()) {
                secrets.add(substitute(value, values));
            }
        }
        return new SecretMasker(secrets);
    }

    @Override
    public String toString() {
        return "a command's settings";
    }

    private List<String> fixedSecrets() {
        return environment.entrySet().stream()
                .filter(variable -> Placeholder.of(variable.getValue()).isEmpty())
                .filter(variable -> variable.getValue().length() >= MIN_SECRET_LENGTH
                        || variable.getKey().matches("(?i).*(pass|pwd|secret|token|key).*"))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static String substitute(String text, PlaceholderValues values) throws CommandNotStartedException {
        Optional<Placeholder> placeholder = Placeholder.of(text);
        return placeholder.isPresent() ? values.valueOf(placeholder.get()) : text;
    }

    private static void checkPlaceholder(String property, String text) {
        Matcher braces = BRACES.matcher(text);
        if (braces.find() && Placeholder.of(text).isEmpty()) {
            require(!braces.group().startsWith("$"), property + " names a variable that isn't set");
            throw new IllegalArgumentException("%s may have a placeholder only as the whole of it, and only one of %s."
                    .formatted(
                            property,
                            Stream.of(Placeholder.values())
                                    .map(Placeholder::written)
                                    .toList()));
        }
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule + ".");
        }
    }
}
