package io.waveplan.execution;

import static io.waveplan.testing.TestProject.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Jar;
import io.waveplan.testing.TestDatabase;
import io.waveplan.testing.TestRun;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar as a process, killed while it copies a table that is larger than its heap. */
class KilledRunIT {
    private static final List<String> SMALL_HEAP = List.of("-Xmx192m");
    private static final String PASSWORD = "the-targets-password";

    @Test
    void aRestartEndsWithTheSameRowsAndRepeatsNothingThatWasFinished(@TempDir Path folder)
            throws IOException, SQLException {
        TestDatabase source = TestDatabase.create("from").run(TestDatabase.GATE, """
                create table parent (id int primary key); insert into parent values (1);
                create table big (id bigserial check (gate(id, 100000)), parent int references parent, pad text);
                insert into big (parent, pad) select 1, repeat('x', 1000) from generate_series(1, 200000)""");
        TestDatabase target = TestDatabase.create("to");
        String[] settings = {
            "--" + source.setting(),
            "--" + target.setting(),
            "--waveplan.connections.to.password=" + PASSWORD,
            "--db-scheduler.heartbeat-interval=1s"
        };
        Jar jar = new Jar(folder);
        TestRun migration;
        try (Connection gate = target.shutGate();
                Jar.Service killed = jar.serve(SMALL_HEAP, settings)) {
            migration = TestRun.of(killed.api(), source, target).inOneWave();
            ok(migration.post("1/run"));
            target.awaitAtGate(1);
            assertThat(gate.isClosed()).isFalse();
        }

        try (Jar.Service restarted = jar.serve(SMALL_HEAP, settings)) {
            migration = migration.through(restarted.api());
            assertThat(migration.settled(1).get("state").asString()).isEqualTo("done");
            assertThat(migration.log("public.parent")).containsOnlyOnce("Copying its rows.");
            assertThat(migration.log("public.big"))
                    .filteredOn("Copying its rows."::equals)
                    .hasSize(2);
            assertThat(restarted.log()).doesNotContain(PASSWORD);
        }
        assertThat(target.rows()).isEqualTo(source.rows());
        assertThat(target.definitions()).isEqualTo(source.definitions());
    }
}
