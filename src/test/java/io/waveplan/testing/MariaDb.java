package io.waveplan.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A real MariaDB, from the machine's own programs (Debian's mariadb-server), started once for all tests. */
public final class MariaDb {

    private static final List<String> SERVER = List.of("mariadbd", "mariadb-install-db", "mariadb-dump");

    private static @Nullable String address;
    private static int databases;

    private MariaDb() {}

    /**
     * An empty database, whose {@link TestDatabase#run} and {@link TestDatabase#column} work. Where MariaDB isn't
     * installed the test is skipped, or fails under {@code -Dmariadb.required=true}.
     *
     * @param name the connection's
     */
    public static synchronized TestDatabase create(String name) {
        if (address == null) {
            requireInstalled();
            address = Uncheck.get(MariaDb::start);
        }
        String database = "test" + ++databases;
        new TestDatabase(name, url(address, "")).run("create database " + database + " character set utf8mb4");
        return new TestDatabase(name, url(address, database));
    }

    private static void requireInstalled() {
        boolean installed = SERVER.stream().allMatch(name -> program(name).isPresent());
        String advice = "MariaDB isn't installed. On Debian, install mariadb-server.";
        assertThat(installed || !Boolean.getBoolean("mariadb.required"))
                .as(advice)
                .isTrue();
        assumeTrue(installed, advice);
    }

    /** What {@code mariadb-dump} writes for a database, with its rows, routines and events. */
    public static String dump(TestDatabase database) throws IOException {
        URI address = URI.create(database.url().substring("jdbc:".length()));
        Process dump = new ProcessBuilder(
                        program("mariadb-dump").orElseThrow().toString(),
                        "--no-defaults",
                        "--user=root",
                        "--host=" + address.getHost(),
                        "--port=" + address.getPort(),
                        "--routines",
                        "--events",
                        "--databases",
                        address.getPath().substring(1))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String text = new String(dump.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(dump.onExit().join().exitValue()).isZero();
        return text;
    }

    /** An ordinary user's path lacks /usr/sbin. */
    private static Optional<Path> program(String name) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static String start() throws IOException {
        Path folder = Files.createTempDirectory("mariadb");
        Path log = folder.resolve("log");
        Process install =
                launch(folder, "mariadb-install-db", "--auth-root-authentication-method=normal", "--skip-test-db");
        assertThat(install.onExit().join().exitValue()).as(() -> read(log)).isZero();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process server = launch(
                folder,
                "mariadbd",
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.resolve("socket"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.destroyForcibly().onExit().join();
            FileUtils.deleteQuietly(folder.toFile());
        }));
        String started = "127.0.0.1:" + port;
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptionsInstanceOf(SQLException.class)
                .until(() -> {
                    assertThat(server.isAlive()).as(() -> read(log)).isTrue();
                    DriverManager.getConnection(url(started, "")).close();
                    return true;
                });
        return started;
    }

    /** The machine's own settings aren't read, so its own server is never touched. */
    private static Process launch(Path folder, String name, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                program(name).orElseThrow().toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--innodb-log-file-size=8M",
                "--innodb-flush-log-at-trx-commit=0"));
        if (System.getProperty("user.name").equals("root")) {
            // It refuses to run as root unless it is asked to.
            command.add("--user=root");
        }
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private static String url(String address, String database) {
        return "jdbc:mariadb://%s/%s?user=root&allowMultiQueries=true".formatted(address, database);
    }

    private static String read(Path log) {
        return Uncheck.get(() -> Files.readString(log));
    }
}
