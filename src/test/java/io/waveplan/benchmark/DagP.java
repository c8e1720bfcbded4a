package io.waveplan.benchmark;

import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs dagP, the acyclic partitioner of Herrmann and others (2019), on the same graph with its cycles condensed. */
record DagP(Path program, Path scratch) {
    private static final int MAX_SIZE = 80;
    private static final double[] IMBALANCES = {1.03, 1.1, 1.2, 1.3, 1.4, 1.5};
    private static final int SEEDS = 3;

    /** What dagP reports for partitioning alone, without starting and reading. */
    private static final Pattern SECONDS = Pattern.compile("Total: (\\S+)");

    record Result(double insideShare, double waitsFor, double millis) {}

    /** The best of its runs that have no wave too large, with the median time of a single run. */
    Result best(ObjectGraph graph) throws IOException {
        Path dot = writeDot(graph);
        List<Result> results = new ArrayList<>();
        for (double imbalance : IMBALANCES) {
            for (int seed = 1; seed <= SEEDS; seed++) {
                run(graph, dot, imbalance, seed).ifPresent(results::add);
            }
        }
        Result best = Collections.max(results, Comparator.comparingDouble(Result::insideShare));
        return new Result(
                best.insideShare,
                best.waitsFor,
                Timing.median(results.stream().mapToDouble(Result::millis).toArray()));
    }

    private Optional<Result> run(ObjectGraph graph, Path dot, double imbalance, int seed) throws IOException {
        int waves = (int) Math.ceil(graph.size() * imbalance / (MAX_SIZE - 1));
        String options = "%d --seed %d --ratio %s --write_parts 1 --use_binary_input 0 --print 1"
                .formatted(waves, seed, imbalance);
        List<String> command = Stream.concat(
                        Stream.of(program.toString(), dot.toString()), Stream.of(options.split(" ")))
                .toList();
        Matcher seconds =
                SECONDS.matcher(Finished.run(new ProcessBuilder(command)).out());
        Path written = Path.of("%s.partsfile.part_%d.seed_%d.txt".formatted(dot, waves, seed));
        if (!seconds.find() || !Files.exists(written)) {
            return Optional.empty();
        }
        List<Integer> parts = Files.readAllLines(written).stream()
                .map(line -> Integer.valueOf(line.strip()))
                .toList();
        Files.delete(written);
        IntFunction<Integer> waveOf = object -> parts.get(graph.components().componentOf(object));
        Map<Integer, Long> sizes = IntStream.range(0, graph.size())
                .mapToObj(waveOf)
                .collect(Collectors.groupingBy(wave -> wave, Collectors.counting()));
        List<List<Integer>> between = pairs(graph, waveOf);
        Result result = new Result(
                1 - (double) between.size() / graph.needs().edgeCount(),
                (double) Set.copyOf(between).size() / sizes.size(),
                1000 * Double.parseDouble(seconds.group(1)));
        return Optional.of(result).filter(unused -> Collections.max(sizes.values()) <= MAX_SIZE);
    }

    private Path writeDot(ObjectGraph graph) throws IOException {
        StronglyConnectedComponents components = graph.components();
        StringBuilder dot = new StringBuilder("digraph G {\n");
        IntStream.range(0, components.count())
                .forEach(node -> dot.append("%d [weight=%d];\n".formatted(node, components.size(node))));
        pairs(graph, components::componentOf).stream()
                .collect(Collectors.groupingBy(pair -> pair, LinkedHashMap::new, Collectors.counting()))
                .forEach((pair, weight) ->
                        dot.append("%d->%d [weight=%d];\n".formatted(pair.get(0), pair.get(1), weight)));
        return Files.writeString(scratch.resolve("graph.dot"), dot.append("}\n"));
    }

    /** For each need between two groups, the needed group and the one that needs it. */
    private static List<List<Integer>> pairs(ObjectGraph graph, IntFunction<Integer> groupOf) {
        return IntStream.range(0, graph.size())
                .boxed()
                .flatMap(object -> graph.needs()
                        .targets(object)
                        .mapToObj(needed -> List.of(groupOf.apply(needed), groupOf.apply(object))))
                .filter(pair -> !pair.get(0).equals(pair.get(1)))
                .toList();
    }
}
