package io.waveplan.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.NamedEdge;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOption;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.UseCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A flag for each component of {@link PlanOptions}, and two flags that only the command line has. */
final class OptionFlags {
    private static final List<String> LISTS = PlanOption.ALL.stream()
            .filter(option -> option.entryClass() != null)
            .map(PlanOption::name)
            .toList();

    /** Each record that an option lists has a syntax of its own. */
    private static final Map<Class<?>, Function<List<String>, List<?>>> ENTRY_PARSERS = Map.of(
            UseCase.class, OptionFlags::useCases, Pin.class, OptionFlags::pins, NamedEdge.class, OptionFlags::edges);

    private final Map<PlanOption, OptionSpec> flags = new LinkedHashMap<>();

    private final OptionSpec noCategoryWaves = OptionSpec.builder("--no-category-waves")
            .description("Mix types in a wave: --ordering dependency.")
            .initialValue(false)
            .build();

    private final OptionSpec drop = OptionSpec.builder("--drop")
            .paramLabel("LIST")
            .description("Don't carry this list over from --based-on, such as pins or useCases.")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .build();

    /** Picocli calls this as it builds the command. The help shows the flags in the order in which they are added. */
    @Spec
    void addTo(CommandSpec command) {
        for (PlanOption option : PlanOption.IN_REQUESTS) {
            if (option.name().equals("ordering")) {
                command.addOption(noCategoryWaves);
            }
            command.addOption(flagFor(option));
        }
        command.addOption(drop);
        PlanOption.ALL.stream()
                .filter(option -> option.flag().commandLineOnly())
                .forEach(option -> command.addOption(flagFor(option)));
    }

    GivenOptions given() {
        GivenOptions given = GivenOptions.NONE;
        for (String list : requireNonNullElse(drop.<List<String>>getValue(), List.<String>of())) {
            if (!LISTS.contains(list)) {
                throw new UsageException("--drop is '%s'. Give one of %s.", list, String.join(", ", LISTS));
            }
            given = given.with(list, List.of());
        }
        if (noCategoryWaves.<Boolean>getValue()) {
            given = given.with("ordering", Ordering.DEPENDENCY);
        }
        for (Map.Entry<PlanOption, OptionSpec> flag : flags.entrySet()) {
            if (flag.getValue().getValue() != null) {
                given = given.with(flag.getKey().name(), valueOf(flag.getKey(), flag.getValue()));
            }
        }
        if (noCategoryWaves.<Boolean>getValue()
                && given.over(PlanOptions.DEFAULT).ordering() == Ordering.CATEGORY) {
            throw new UsageException("--no-category-waves contradicts --ordering category. Leave one out.");
        }
        return given;
    }

    private OptionSpec flagFor(PlanOption option) {
        OptionSpec.Builder flag = OptionSpec.builder(option.flag().name())
                .description(option.flag().help())
                .paramLabel(option.flag().label())
                .type(option.givenClass())
                .negatable(option.givenClass() == Boolean.class);
        if (option.entryClass() != null) {
            flag.auxiliaryTypes(String.class);
        }
        if (option.entryClass() == NamedEdge.class) {
            flag.arity("2").hideParamSyntax(true);
        }
        return flags.computeIfAbsent(option, first -> flag.build());
    }

    private static Object valueOf(PlanOption option, OptionSpec flag) {
        Class<?> entryClass = option.entryClass();
        if (entryClass == null || entryClass == String.class) {
            return flag.getValue();
        }
        return requireNonNull(ENTRY_PARSERS.get(entryClass), () -> "No parser for " + entryClass)
                .apply(flag.getValue());
    }

    private static List<UseCase> useCases(List<String> arguments) {
        Map<String, List<String>> patterns = new LinkedHashMap<>();
        for (String useCase : arguments) {
            if (!useCase.contains("=")) {
                throw new UsageException(
                        "--use-case is '%s'. Give a name and a pattern, as in Billing=billing.*", useCase);
            }
            patterns.computeIfAbsent(StringUtils.substringBefore(useCase, '=').strip(), first -> new ArrayList<>())
                    .add(StringUtils.substringAfter(useCase, '='));
        }
        return patterns.entrySet().stream()
                .map(named -> new UseCase(named.getKey(), named.getValue()))
                .toList();
    }

    private static List<Pin> pins(List<String> arguments) {
        return arguments.stream()
                .map(pin -> new Pin(
                        StringUtils.substringBeforeLast(pin, "="),
                        NumberUtils.toInt(
                                StringUtils.substringAfterLast(pin, '=').strip())))
                .toList();
    }

    private static List<NamedEdge> edges(List<String> ends) {
        return IntStream.range(0, ends.size() / 2)
                .mapToObj(edge -> new NamedEdge(ends.get(2 * edge), ends.get(2 * edge + 1)))
                .toList();
    }
}
