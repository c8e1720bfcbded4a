package io.waveplan.intake.registry.writeback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.waveplan.estate.Unit;
import io.waveplan.intake.registry.documents.RegistryStep;
import io.waveplan.intake.registry.documents.StepStatus;
import io.waveplan.intake.registry.documents.UnitState;
import io.waveplan.intake.registry.writeback.RegistryFolder.WriteBackResult;
import io.waveplan.intake.registry.writeback.WriteBackException.WriteBackFault;
import io.waveplan.testing.Finished;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs({OS.LINUX, OS.MAC})
class RegistryFolderTest {
    private static final UnitState.TimedStatus DONE =
            new UnitState.TimedStatus(StepStatus.COMPLETED, Instant.parse("2030-01-01T00:00:00Z"));
    private static final Map<String, UnitState> A_IN_WAVE_2 = Map.of("a", UnitState.placed(2, 1));

    @TempDir
    Path project;

    @Test
    void changesOnlyTheNamedFieldsOfARealRegistry() throws IOException {
        Path original = Reference.data("scai-redshift");
        Packed.folder(original).writeTo(project);
        Map<String, UnitState> states = new HashMap<>();
        Inputs.read(Plans.onDisk(project)).estate().units().stream()
                .filter(Unit::isPlanned)
                .forEach(unit -> states.put(unit.id(), new UnitState(7, 3, true, Map.of(RegistryStep.DEPLOY, DONE))));

        assertThat(update(states)).isEqualTo(new WriteBackResult(29, 29, 0, 0, 0, List.of(), List.of(), List.of()));

        Packed.folder(original.resolve("registry")).files().forEach((name, bytes) -> {
            String before = new String(bytes, UTF_8);
            assertThat(project.resolve("registry/" + name))
                    .content(UTF_8)
                    .isEqualTo(
                            states.containsKey(name.replace(".json", ""))
                                    ? before.replace("\"wave\": 1\n", "\"wave\": 7,\n    \"waveRank\": 3\n")
                                    : before);
        });
    }

    @Test
    void aGeneratedRegistryReadsBackAsItWasWritten() throws IOException {
        Path generated = Reference.makeEstate(300, "warehouse", project.resolve("generated"));
        List<Unit> units = Inputs.read(Plans.onDisk(generated)).estate().units();
        Map<String, UnitState> states = new HashMap<>();
        units.stream()
                .filter(Unit::isPlanned)
                .forEach(unit -> states.put(
                        unit.id(),
                        new UnitState(1, 1, null, Map.of(RegistryStep.DEPLOY, DONE, RegistryStep.ETL_SEED, DONE))));
        RegistryFolder registry = RegistryFolder.find(List.of(generated), path -> true);

        assertThat(registry.update(() -> states, Duration.ZERO).statusesChanged())
                .isEqualTo(states.size());

        assertThat(Inputs.read(Plans.onDisk(generated)).estate().units()).isEqualTo(units);
        assertThat(states.keySet())
                .allMatch(id -> RegistryStep.DEPLOY.statusIn(
                                Plans.JSON.readTree(registry.path().resolve(id + ".json")))
                        == StepStatus.COMPLETED);
        assertThat(registry.update(() -> states, Duration.ZERO).changed()).isZero();
    }

    @Test
    void keepsEveryValueAndThePermissions() throws IOException {
        Path file = write("a.json", """
                {"z": [1.50, 1e3, -0, 12345678901234567890123, null, [], {}], "id": "a", "t": "\\u00e9\ud83d\ude00/\\u001f"}""");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--rw----"));
        write("a.json.tmp", "left by a crash");

        update(A_IN_WAVE_2);

        assertThat(file).content(UTF_8).isEqualTo("""
                {
                  "id": "a",
                  "planning": {
                    "wave": 2,
                    "waveRank": 1
                  },
                  "t": "\u00e9\ud83d\ude00/\\u001f",
                  "z": [
                    1.50,
                    1e3,
                    -0,
                    12345678901234567890123,
                    null,
                    [],
                    {}
                  ]
                }
                """);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("r--rw----");
        assertThat(project.resolve("registry").toFile().list()).containsOnly("a.json", ".locks");
    }

    @Test
    void leavesAFileAloneThatNeedsNoChange() throws IOException {
        Path file = write("a.json", "{\"planning\":{\"waveRank\":1,\"wave\":2},\"id\":\"a\",\"n\":1.0}");
        Object inode = Files.readAttributes(file, BasicFileAttributes.class).fileKey();

        assertThat(update(A_IN_WAVE_2)).isEqualTo(new WriteBackResult(0, 0, 0, 0, 1, List.of(), List.of(), List.of()));
        assertThat(Files.readAttributes(file, BasicFileAttributes.class).fileKey())
                .isEqualTo(inode);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'id': 'z'",
                "{}",
                "[{'id': 'z'}]",
                "{'id': 'z'} {'id': 'y'}",
                "{'id': 'z', 'k': 1, 'k': 2}",
                "{'id': 'z', 'schemaVersion': 2}",
                "{'id': 'z', 'planning': 3}",
                "{'id': 'z', 'cloudStatus': {'deployment': 'x'}}"
            })
    void writesNothingIfAnyFileIsBroken(String broken) throws IOException {
        Path sound = write("a.json", "{\"id\": \"a\"}");
        write("z.json", broken.replace('\'', '"'));
        UnitState state = new UnitState(1, 1, null, Map.of(RegistryStep.DEPLOY, DONE));

        assertRefused(() -> update(Map.of("a", state, "z", state)), WriteBackFault.BROKEN_FILE, "z.json");

        assertThat(sound).hasContent("{\"id\": \"a\"}");
        assertThat(project.resolve("registry").toFile().list()).containsOnly("a.json", "z.json", ".locks");
    }

    @Test
    void anIdIsNeverAPath() throws IOException {
        Path beside = Files.writeString(project.resolve("b.json"), "{\"id\": \"../b\"}");
        Path file = write("any name.json", "{\"id\": \"../a\"}");

        WriteBackResult result = update(Map.of("../a", UnitState.placed(1, 1), "../b", UnitState.placed(1, 2)));

        assertThat(result.unknownIds()).containsExactly("../b");
        assertThat(file).content().contains("waveRank");
        assertThat(beside).hasContent("{\"id\": \"../b\"}");
        assertThat(project.toFile().list()).containsOnly("registry", "b.json");
    }

    @Test
    void followsNoLink() throws IOException {
        write("a.json", "{\"id\": \"a\"}");
        Path elsewhere = Files.createDirectory(project.resolve("elsewhere"));
        Path link = Files.createSymbolicLink(project.resolve("registry/.locks"), elsewhere);
        assertRefused(() -> update(A_IN_WAVE_2), WriteBackFault.NOT_WRITABLE, "is a link");
        assertThat(elsewhere).isEmptyDirectory();

        Files.move(link, project.resolve("registry/b.json"));
        assertRefused(() -> update(A_IN_WAVE_2), WriteBackFault.BROKEN_FILE, "is a link");
    }

    @Test
    void needsExactlyOneRegistryThatItMayWriteTo() throws IOException {
        assertRefused(() -> update(A_IN_WAVE_2), WriteBackFault.NO_REGISTRY, "no SCAI registry");
        write("a.json", "{\"id\": \"a\"}");
        assertRefused(
                () -> RegistryFolder.find(List.of(project), path -> false),
                WriteBackFault.NO_REGISTRY,
                "no SCAI registry");
        Inputs.files(".scai/registry/b.json", "{}").writeTo(project);
        assertRefused(() -> update(A_IN_WAVE_2), WriteBackFault.NO_REGISTRY, "several");
    }

    @Test
    void waitsWhileFlockHoldsTheLockAndThenReadsAgain() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/flock")), "Skipped: flock(1) is absent");
        Path file = write("a.json", "{\"id\": \"a\"}");
        String lock = write(".locks/registry.lock", "").toString();
        RegistryFolder registry = RegistryFolder.find(List.of(project), path -> true);
        Process holder = new ProcessBuilder("flock", lock, "sh", "-c", "echo held; read line").start();
        CompletableFuture<WriteBackResult> waiting;
        try {
            assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("held");
            assertRefused(
                    () -> registry.update(() -> A_IN_WAVE_2, Duration.ofMillis(50)),
                    WriteBackFault.LOCKED,
                    "registry.lock");
            waiting = CompletableFuture.supplyAsync(() -> registry.update(() -> A_IN_WAVE_2, Duration.ofMinutes(1)));
            assertThatThrownBy(() -> waiting.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            assertThat(file).hasContent("{\"id\": \"a\"}");
            write("a.json", "{\"id\": \"a\", \"meanwhile\": true}");
        } finally {
            holder.getOutputStream().close();
        }

        assertThat(waiting.join().changed()).isOne();
        assertThat(file).content().contains("meanwhile", "waveRank");
        ProcessBuilder attempt = new ProcessBuilder("flock", "--nonblock", lock, "true");
        assertThat(Finished.run(attempt).exitCode()).isZero();
        RegistryLock ours = RegistryLock.take(registry.path(), Duration.ZERO);
        try (ours) {
            assertThat(Finished.run(attempt).exitCode()).isOne();
        }
    }

    private WriteBackResult update(Map<String, UnitState> states) {
        return RegistryFolder.find(List.of(project), path -> true).update(() -> states, Duration.ZERO);
    }

    private Path write(String name, String content) throws IOException {
        Inputs.files("registry/" + name, content).writeTo(project);
        return project.resolve("registry/" + name);
    }

    private static void assertRefused(Runnable call, WriteBackFault reason, String named) {
        assertThatThrownBy(call::run)
                .hasMessageContaining(named)
                .isInstanceOfSatisfying(
                        WriteBackException.class, e -> assertThat(e.reason()).isEqualTo(reason));
    }
}
