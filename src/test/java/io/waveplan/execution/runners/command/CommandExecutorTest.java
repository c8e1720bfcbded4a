package io.waveplan.execution.runners.command;

import static io.waveplan.execution.runners.command.CommandKind.ETL_DEPLOY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waveplan.execution.runners.command.CommandExecutor.CommandResult;
import io.waveplan.execution.runners.command.CommandExecutor.CommandResult.CommandOutcome;
import io.waveplan.intake.registry.documents.EtlPackage;
import io.waveplan.intake.registry.documents.EtlPackage.DeploymentAction;
import io.waveplan.intake.registry.documents.EtlPackage.DeploymentStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.mock.env.MockEnvironment;

/** With real processes. Where a test needs a script, the shell is the operator's program. */
@EnabledOnOs(OS.LINUX)
class CommandExecutorTest {
    private static final String SETTING = "waveplan.commands.etl-deploy.";
    private static final PlaceholderValues PLAIN = new PlaceholderValues("7", "Load");

    @TempDir
    private Path folder;

    @Test
    void aNameArrivesAsOneArgument() {
        PlaceholderValues values = new PlaceholderValues("x' OR '1' = '1", "a b; $(date) * \"{id}\"");

        assertThat(run(values, Map.of(), "printf", "<%s>", "{name}", "{where}").output())
                .isEqualTo("<a b; $(date) * \"{id}\"><id = 'x'' OR ''1'' = ''1'>");
    }

    @Test
    void aValueThatCouldMeanMoreIsNotPassed() throws IOException {
        Path project = Files.createDirectory(folder.resolve("project"));
        Files.createSymbolicLink(project.resolve("link"), folder);
        for (String name : List.of("--all", "-a", "@arguments", "", "a\0b")) {
            assertThat(run(new PlaceholderValues("7", name), Map.of(), "echo", "{name}")
                            .outcome())
                    .as(name)
                    .isEqualTo(CommandOutcome.NOT_STARTED);
        }
        for (String path : List.of("..", folder.toString(), "link", "gone")) {
            PlaceholderValues values = new PlaceholderValues("7", "Load")
                    .inProject(project)
                    .etl(new EtlPackage(null, null, path, List.of()));
            assertThat(run(values, Map.of(), "echo", "{packageFolder}").summary())
                    .contains("the project's folder holds no " + path);
        }
        assertThat(run(new PlaceholderValues("a\\", "Load"), Map.of(), "echo", "{where}")
                        .summary())
                .contains("backslash");
        assertThat(run(PLAIN, Map.of(), "echo", "{platform}").summary()).contains("needs {platform}");
        assertThat(run(PLAIN, Map.of(), folder.resolve("none").toString()).summary())
                .contains("is missing");
    }

    @Test
    void itGetsItsOwnEnvironmentAndNoSecretComesBack() {
        PlaceholderValues values =
                new PlaceholderValues("7", "Load").source("jdbc:postgresql://db/x?password=in%21url", "", "pw");
        Map<String, String> environment = Map.of(
                "environment.API_TOKEN",
                "t0ken-value",
                "environment.DB_URL",
                "{sourceUrl}",
                "environment.DB_PASSWORD",
                "{sourcePassword}",
                "environment.UNIT",
                "{name}");

        assertThat(run(values, environment, "env").output().lines())
                .contains("API_TOKEN=***", "DB_URL=***", "DB_PASSWORD=***", "UNIT=Load")
                .allMatch(line -> line.matches(
                        "(API_TOKEN|DB_\\w+|UNIT|PATH|HOME|USER|LANG|LC_ALL|TZ|TMPDIR|TEMP|JAVA_HOME)=.*"));
        CommandResult failed =
                run(values, environment, script("echo \"no login with in!url or $API_TOKEN\" >&2; exit 3"));
        assertThat(failed.outcome()).isEqualTo(CommandOutcome.FAILED);
        assertThat(failed.summary())
                .isEqualTo(
                        "The command etl-deploy ended with exit code 3. An admin can read its output in the object's log.");
        assertThat(failed.output()).contains("no login with *** or ***");
    }

    @Test
    void onlyTheEndOfItsOutputIsKeptAndTheCutShowsNoSecret() {
        CommandResult result = run(
                PLAIN,
                Map.of("environment.TOKEN", "abcdefghij"),
                script("yes | head -c 5000000; printf %s $TOKEN; yes | head -c " + (OutputTail.KEPT_CHARACTERS - 4)));

        assertThat(result.succeeded()).isTrue();
        assertThat(result.output())
                .startsWith("[earlier output left out]\n***y\n")
                .hasSizeLessThan(OutputTail.KEPT_CHARACTERS + 30);
    }

    @Test
    void theTimeLimitEndsChildrenOrphansAndThoseThatIgnoreTheSignal() throws Exception {
        CommandResult result = run(
                PLAIN,
                Map.of("timeout", "3s"),
                script("trap '' TERM; echo $$; sleep 60 & echo $!; sh -c 'sleep 60 & echo $!; sleep 2'; wait"));

        assertThat(result.outcome()).isEqualTo(CommandOutcome.TIMED_OUT);
        assertThat(result.output().lines()).hasSize(3).allSatisfy(CommandExecutorTest::assertEnds);
    }

    @Test
    void itCanBeCancelledOrInterruptedAndNeverWaitsForInput() {
        Path started = folder.resolve("started");
        CommandExecutor sleeper = commands(Map.of(), script("echo $$; touch " + started + "; exec sleep 60"));
        CommandResult cancelled = sleeper.run(ETL_DEPLOY, PLAIN, () -> Files.exists(started), processes -> {});
        assertThat(cancelled.outcome()).isEqualTo(CommandOutcome.CANCELLED);
        assertThat(cancelled.output().lines()).singleElement().satisfies(CommandExecutorTest::assertEnds);

        Thread.currentThread().interrupt();
        assertThat(sleeper.run(ETL_DEPLOY, PLAIN, () -> false, processes -> {}).outcome())
                .isEqualTo(CommandOutcome.CANCELLED);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(run(PLAIN, Map.of(), "cat").succeeded()).isTrue();
    }

    @Test
    void aWrongSettingStopsTheStartWithoutShowingIt() {
        Map<String, String> secret = Map.of("environment.TOKEN", "hunter2");
        for (String argument : List.of(
                "id = '{id}'", "{nmae}", "{targetPassword}", "hunter2", "jdbc:x://h?password=hunter2", "${UNSET}")) {
            assertThatThrownBy(() -> commands(secret, "scai", argument))
                    .hasMessageContaining(SETTING + "arguments[1]")
                    .hasMessageNotContaining("hunter2");
        }
        assertThatThrownBy(() -> commands(secret, "{name}")).hasMessageContaining("starts with a program");
        assertThatThrownBy(() -> commands(Map.of("env.TOKEN", "hunter2"), "scai"))
                .hasMessageContaining(SETTING + "env")
                .satisfies(
                        error -> assertThat(ExceptionUtils.getStackTrace(error)).doesNotContain("hunter2"));
        assertThatThrownBy(() -> new CommandExecutor(
                        new MockEnvironment().withProperty("waveplan.commands.deploi.arguments[0]", "scai")))
                .hasMessageContaining("waveplan.commands");
    }

    @Test
    void theExampleSettingsGiveTheDocumentedCommands() throws IOException {
        Path graph = Files.createDirectories(folder.resolve("etl/Load")).resolve("Load.sql");
        Files.writeString(graph, """
                -- Runs after midnight
                CREATE OR REPLACE TASK public.Load SCHEDULE = '60 MINUTE' AS SELECT 1;
                CREATE OR REPLACE TASK public.Load_step WAREHOUSE = wh AFTER public.Load AS BEGIN CALL a(); CALL b(); END;""");
        PlaceholderValues values = new PlaceholderValues("4f2a", "Load")
                .inProject(folder)
                .table("\"s\".\"t\"", "s.t")
                .etl(new EtlPackage(
                        "ssis",
                        null,
                        "etl/Load",
                        List.of(new DeploymentStep(DeploymentAction.TASK_GRAPH, "etl/Load/Load.sql", ""))));
        CommandExecutor examples = ExampleCommands.commands(Map.of());

        assertThat(Stream.of(CommandKind.values()).map(kind -> examples.describe(kind, values)))
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith(
                                        "cortex --workdir " + graph.getParent().toRealPath() + " --print"),
                        line -> assertThat(line).isEqualTo("scai code deploy --where \"id = '4f2a'\""),
                        line -> assertThat(line).isEqualTo("scai test seed --where \"id = '4f2a'\" --append"),
                        line -> assertThat(line)
                                .isEqualTo("scai test etl-validate --platform ssis --where \"id = '4f2a'\""),
                        line -> assertThat(line)
                                .isEqualTo("snow sql --query \"SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('public.Load')\""),
                        line -> assertThat(line)
                                .startsWith("spark-submit --master \"local[1]\"")
                                .endsWith("copy_table.py \"\\\"s\\\".\\\"t\\\"\" s.t"));
        assertThat(run(values, Map.of(), "pwd").output().strip())
                .isEqualTo(folder.toRealPath().toString());
    }

    /** In a container that reaps no orphans, an ended process stays listed, but without a command. */
    private static void assertEnds(String pid) {
        await().until(() -> ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isEmpty());
    }

    private static String[] script(String text) {
        return new String[] {"sh", "-c", text};
    }

    private static CommandResult run(PlaceholderValues values, Map<String, String> settings, String... arguments) {
        return commands(settings, arguments).run(ETL_DEPLOY, values, () -> false, processes -> {});
    }

    private static CommandExecutor commands(Map<String, String> settings, String... arguments) {
        MockEnvironment environment = new MockEnvironment();
        settings.forEach((name, value) -> environment.setProperty(SETTING + name, value));
        for (int at = 0; at < arguments.length; at++) {
            environment.setProperty(SETTING + "arguments[" + at + "]", arguments[at]);
        }
        return new CommandExecutor(environment);
    }
}
