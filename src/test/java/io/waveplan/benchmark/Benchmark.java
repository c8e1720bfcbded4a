package io.waveplan.benchmark;

import io.waveplan.testing.Jar;
import io.waveplan.testing.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the built jar beside its floors and its peers, and prints the tables of docs/performance.md. */
@Command(name = "benchmark", mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
    enum Part {
        QUALITY,
        INTERFACES,
        SHAPES,
        FORMATS,
        REPLAN,
        SCRIPTS,
        CATALOG,
        COPY,
        MEMORY,
        LOAD,
        CONSOLE,
        PROJECTS
    }

    @Option(names = "--only", split = ",", description = "The parts to run: ${COMPLETION-CANDIDATES}.")
    private List<Part> parts = List.of(Part.values());

    @Option(names = "--sizes", split = ",", description = "The sizes at which each interface is timed.")
    private List<Integer> sizes = List.of(30, 3_000, 35_000, 350_000);

    @Option(names = "--graph", description = "A real estate, in any input format, to measure quality on.")
    private List<Path> graphs = new ArrayList<>();

    @Option(names = "--dagp", description = "dagP's rMLGP program, built with METIS.")
    private Path dagP;

    @Option(names = "--snowflake-script", description = "Snowflake's analyze_dependencies.py.")
    private Path snowflakeScript;

    @Option(
            names = "--sqlglot",
            paramLabel = "PYTHON",
            description = "A Python that has sqlglot, to parse the same SQL scripts.")
    private Path sqlglot;

    @Option(names = "--generator", description = "Writes the estates, called as: PROGRAM SIZE FOLDER --shape SHAPE.")
    private Path generator;

    @Option(names = "--work", description = "Where the estates are written and kept.")
    private Path work = Path.of("target/benchmark");

    public static void main(String[] args) {
        // The database server's log would come between the rows of a table.
        LoggingSystem.get(Benchmark.class.getClassLoader()).setLogLevel("io.zonky", LogLevel.WARN);
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Estates estates = new Estates(Files.createDirectories(work).toAbsolutePath(), generator);
        Path scratch = Files.createTempDirectory(estates.folder(), "run");
        Jar jar = new Jar(scratch);
        System.out.printf(
                "Java %s, %s, %d cores%n",
                Runtime.version(),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        try {
            for (Part part : parts) {
                switch (part) {
                    case QUALITY -> new Quality(dagP == null ? null : new DagP(dagP, scratch)).run(graphs, estates);
                    case INTERFACES -> Speed.with(jar, estates, speed -> speed.interfaces(sizes, snowflakeScript));
                    case SHAPES -> Speed.with(jar, estates, Speed::shapes);
                    case FORMATS -> Speed.with(jar, estates, Speed::formats);
                    case REPLAN -> Speed.with(jar, estates, speed -> new Replanning(speed).run());
                    case SCRIPTS -> Speed.with(jar, estates, speed -> new ScriptSpeed(speed, sqlglot).run(scratch));
                    case COPY -> CopySpeed.run(jar);
                    case CATALOG -> CatalogSpeed.run();
                    case MEMORY -> new Memory(jar, estates).run();
                    case LOAD -> new Load(jar, estates).run();
                    case CONSOLE ->
                        Speed.with(
                                jar,
                                estates,
                                speed -> new ConsolePages(speed.api()).run(estates.project(Shape.WAREHOUSE, 35_000)));
                    case PROJECTS ->
                        Speed.with(
                                jar,
                                estates,
                                speed -> new ProjectWork(speed.api()).run(estates.project(Shape.WAREHOUSE, 35_000)));
                }
            }
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
        return 0;
    }
}
