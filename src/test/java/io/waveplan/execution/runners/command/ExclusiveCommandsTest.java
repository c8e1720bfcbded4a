package io.waveplan.execution.runners.command;

import static io.waveplan.testing.TestEstate.estate;
import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.TestProject;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A crash is stood in for by the receipt that it leaves, and the first copy by a process that the test starts. */
class ExclusiveCommandsTest {
    private static final long NEVER = 4_000_000_000_000L;

    private static OwnService service;
    private static Path root;

    private final String here = ProcessTree.thisMachine().id();
    private Path scai;
    private TestProject project;
    private TestRun migration;
    private Process firstCopy;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        root = Files.createDirectories(folder.resolve("projects"));
        Path activate = Files.writeString(
                folder.resolve("activate.sh"), "echo run >> activations; until [ -e go ]; do sleep 0.05; done");
        service = OwnService.start(
                folder,
                "db-scheduler.polling-interval=200ms",
                "waveplan.project-roots=" + root,
                "waveplan.commands.etl-stabilization.arguments=true",
                "waveplan.commands.etl-deploy.arguments=touch,deployed",
                "waveplan.commands.etl-activate.arguments=sh," + activate);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @BeforeEach
    void createProject() throws IOException {
        scai = Files.createTempDirectory(root, "scai");
        Files.writeString(
                Files.createDirectories(scai.resolve("registry")).resolve("job.json"),
                estate().etl("job", "job.dtsx")
                        .with(
                                "{'files': {'converted': {'path': 'out/job/job.sql'}}, 'codeStatus': {'conversion': {'status': 'completed'}}}")
                        .jsonLines());
        project = TestProject.create(service.api());
        project.load(scai);
        project.addWave("ETL", "job");
        project.approve(1);
        migration = new TestRun(project, null, null);
        firstCopy = new ProcessBuilder("sleep", "120").start();
    }

    @AfterEach
    void endFirstCopy() {
        firstCopy.destroyForcibly();
    }

    @Test
    void aCommandIsStartedAgainOnlyOnceItsFirstCopyHasEnded() {
        runAfterCrash(here, firstCopyIdentity(), false, NEVER);

        awaitLog("has outlived the service that started it (process %d)".formatted(firstCopy.pid()));
        assertThat(scai.resolve("deployed")).doesNotExist();
        assertThat(firstCopy.isAlive()).isTrue();

        firstCopy.destroy();
        assertDeployed();
    }

    @Test
    void aFirstCopyIsEndedAtItsTimeout() {
        runAfterCrash(here, firstCopyIdentity(), false, 0);

        assertDeployed();
        assertThat(firstCopy.isAlive()).isFalse();
    }

    @Test
    void aStopEndsTheFirstCopyAndIsLogged() {
        runAfterCrash(here, firstCopyIdentity(), false, NEVER);
        awaitLog("has outlived");

        ok(project.post("/waves/1/stop"));
        migration.awaitRun(1, "stopped"::equals);

        assertThat(firstCopy.isAlive()).isFalse();
        assertThat(scai.resolve("deployed")).doesNotExist();
        assertThat(migration.log("job")).last().asString().startsWith("Interrupted, as the run was stopped.");
    }

    @Test
    void anotherProcessThatHasItsIdIsNeitherWaitedForNorSignalled() {
        runAfterCrash(here, firstCopy.pid() + "@1", false, 0);

        assertDeployed();
        assertThat(firstCopy.isAlive()).isTrue();
    }

    @Test
    void aCopyOnAnotherMachineFailsTheTaskUntilSomebodyRetriesIt() {
        runAfterCrash("elsewhere", firstCopyIdentity(), false, 0);

        migration.settled(1);
        assertThat(migration.unfinished(1))
                .singleElement()
                .asString()
                .contains("was started on node-2 (process %d)".formatted(firstCopy.pid()), "may still be running");
        assertThat(scai.resolve("deployed")).doesNotExist();

        ok(project.post("/waves/1/retry"));
        assertDeployed();
        assertThat(firstCopy.isAlive()).isTrue();
    }

    @Test
    void aCopyInAContainerHasEndedWithItsService() {
        runAfterCrash("elsewhere", firstCopyIdentity(), true, NEVER);

        assertDeployed();
    }

    @Test
    void clicksOnActivateThatOverlapOrFollowAtOnceRunItOnce() throws IOException {
        ok(project.post("/waves/1/run"));
        assertDeployed();

        CompletableFuture<Answer> first =
                CompletableFuture.supplyAsync(this::activate, work -> new Thread(work).start());
        CompletableFuture<Answer> second =
                CompletableFuture.supplyAsync(this::activate, work -> new Thread(work).start());
        await().until(() -> service.jdbc()
                .sql("select 1 from command_receipts where command = 'etl-activate' and processes <> ''")
                .query(Integer.class)
                .optional()
                .isPresent());
        Files.createFile(scai.resolve("go"));
        List.of(first.join(), second.join(), activate()).forEach(TestProject::ok);

        assertThat(scai.resolve("activations")).hasContent("run");
        assertThat(project.all("/history"))
                .filteredOn(event -> event.get("action").asString().equals("activate"))
                .hasSize(1);

        service.jdbc().sql("update command_receipts set ended_at = 0").update();
        ok(activate());
        assertThat(Files.readAllLines(scai.resolve("activations"))).hasSize(2);
    }

    private Answer activate() {
        return project.post("/object/activate?id=job");
    }

    private String firstCopyIdentity() {
        return new ProcessTree(List.of(firstCopy.toHandle())).identities().get(0);
    }

    private void runAfterCrash(String machine, String processes, boolean endsWithService, long timesOutAt) {
        service.jdbc()
                .sql("""
                        insert into command_receipts (project_id, object_id, command, token, machine, host, processes,
                            ends_with_service, watched_until, times_out_at)
                        select id, 'job', 'etl-deploy', 'lost', ?, 'node-2', ?, ?, 0, ? from projects where code = ?""")
                .params(machine, processes, endsWithService, timesOutAt, project.code())
                .update();
        ok(project.post("/waves/1/run"));
    }

    private void awaitLog(String text) {
        await().until(() -> String.join("\n", migration.log("job")).contains(text));
    }

    private void assertDeployed() {
        migration.awaitRun(1, "waiting"::equals);
        assertThat(scai.resolve("deployed")).exists();
    }
}
