package io.waveplan;

import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api;
import io.waveplan.testing.Finished;
import io.waveplan.testing.Jar;
import io.waveplan.testing.Packed;
import io.waveplan.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every {@code sh} and {@code console} block of the README and the docs in a shell, against the built jar. Each
 * command has to succeed, and a {@code console} block has to print what it shows.
 */
@DisabledOnOs(OS.WINDOWS)
class DocumentedCommandsIT {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(sh|console)\n(.*?)^```");

    /** The build itself, programs that a build can't count on, and the start with drivers, which DriversIT runs. */
    private static final Pattern NOT_RUN =
            Pattern.compile("\\./mvnw |docker compose |^pg_dump |^sqlite3 |-Dloader\\.path=");

    /** Other pages go on with the project that this one makes. */
    private static final Comparator<Path> RUNNING_FIRST =
            Comparator.comparing((Path page) -> !page.endsWith("running.md")).thenComparing(Comparator.naturalOrder());

    private static final String SCHEMAS = """
            create schema sales;
            create schema hr;
            create table hr.staff (id int primary key);
            create table sales.orders (id int, seller int references hr.staff);
            """;

    @TempDir
    static Path folder;

    private static Jar.Service service;
    private static String run;

    /** Lays out the files, connections and run that the docs ask their reader to have. */
    @BeforeAll
    static void start() throws IOException {
        Jar jar = new Jar(folder);
        new Jar(Files.createDirectory(folder.resolve("target")));
        Packed.folder(Path.of("examples")).writeTo(folder.resolve("examples"));
        Packed project =
                Packed.registry("registry/", estate().table("t").view("v").needs("t"));
        project.writeTo(folder.resolve("my-project"));
        new Packed()
                .add("project.zip", project.zip())
                .add("database/tables.sql", SCHEMAS)
                .add("shop.sql", SCHEMAS)
                .add(".curlrc", "fail-with-body\nsilent\nshow-error\nnoproxy = \"*\"\n")
                .writeTo(folder);

        service = jar.serve(
                List.of(),
                Stream.of(
                                TestDatabase.create("warehouse").run(SCHEMAS),
                                TestDatabase.create("old").run(SCHEMAS),
                                TestDatabase.create("new"),
                                TestDatabase.create("live"))
                        .map(database -> "--" + database.setting())
                        .toArray(String[]::new));
        Api api = service.api();
        run = api.sendAndWait(api.post("{'projectPath': 'examples/retail'}")).text("id");
        Files.write(
                folder.resolve("edited.csv"),
                api.get("/waves/" + run + "/export?format=csv").body());
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    static Stream<Named<MatchResult>> blocks() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted(RUNNING_FIRST))
                    .filter(page -> page.toString().endsWith(".md"))
                    .flatMap(page -> BLOCK.matcher(Uncheck.apply(Files::readString, page))
                            .results()
                            .filter(block -> !commandsOf(block).isBlank())
                            .map(block -> Named.of(
                                    page + ": "
                                            + block.group(2).lines().findFirst().orElseThrow(),
                                    block)))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void runs(MatchResult block) {
        String commands =
                commandsOf(block).replaceAll("(127\\.0\\.0\\.1|localhost):8080", "127.0.0.1:" + service.port());
        ProcessBuilder shell = new ProcessBuilder("bash", "-e", "-c", commands).directory(folder.toFile());
        String path = Path.of(System.getProperty("java.home"), "bin") + ":" + System.getenv("PATH");
        shell.environment().putAll(Map.of("CURL_HOME", folder.toString(), "PATH", path, "RUN", run, "ID", run));

        Finished finished = Finished.run(shell);

        assertThat(finished.exitCode())
                .as("%s%n%s%s", commands, finished.out(), finished.err())
                .isZero();
        if (block.group(1).equals("console")) {
            assertThat(finished.out()).contains(block.group(2).replaceAll("(?m)^\\$ .*\n", ""));
        }
        assertThatNoJobFails();
    }

    /** A request that is only accepted has yet to succeed. */
    private static void assertThatNoJobFails() {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(
                                service.api().get("/waves").json().get("items").findValuesAsString("status"))
                        .containsOnly("succeeded"));
        if (service.api().get("/projects/SHOP").status() == 200) {
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(service.api()
                                    .get("/projects/SHOP/waves/1/run")
                                    .text("state"))
                            .isEqualTo("done"));
        }
    }

    private static String commandsOf(MatchResult block) {
        boolean showsOutput = block.group(1).equals("console");
        return block.group(2)
                .replace("\\\n", " ")
                .lines()
                .filter(line -> !showsOutput || line.startsWith("$ "))
                .map(line -> showsOutput ? line.substring(2) : line)
                .filter(NOT_RUN.asPredicate().negate())
                .collect(Collectors.joining("\n"));
    }
}
