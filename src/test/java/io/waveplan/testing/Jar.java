package io.waveplan.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** The built jar, copied out of the checkout and run as a process. */
public final class Jar {
    private final Path folder;

    public Jar(Path folder) throws IOException {
        this(Path.of("target/waveplan.jar"), folder);
    }

    public Jar(Path jar, Path folder) throws IOException {
        this.folder = folder;
        Files.copy(jar, folder.resolve("waveplan.jar"));
    }

    /** A service that has reported itself healthy. Closing it kills it as {@code kill -9} would. */
    public record Service(Process process, int port, Api api, Path logFile) implements AutoCloseable {
        public String log() {
            return Uncheck.get(() -> Files.readString(logFile));
        }

        /** The lines that carry a run's id. */
        public String logOf(String runId) {
            return log().lines()
                    .filter(line -> line.contains("[run " + runId + "]"))
                    .collect(Collectors.joining("\n"));
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }

    public ProcessBuilder command(List<String> javaOptions, Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(javaOptions);
        command.addAll(List.of("-jar", "waveplan.jar"));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    public Service serve(List<String> javaOptions, String... settings) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path log = folder.resolve("service-" + port + ".log");
        Process process = command(
                        javaOptions,
                        Stream.concat(Stream.of("--server.port=" + port), Stream.of(settings))
                                .toArray())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Service service = new Service(process, port, new Api(port), log);
        try {
            await().atMost(Duration.ofMinutes(2))
                    .failFast(() -> !process.isAlive())
                    .ignoreExceptions()
                    .until(() -> service.api.get("/actuator/health/readiness").status() == 200);
        } catch (RuntimeException e) {
            service.close();
            throw new AssertionError("The service didn't start:\n" + Files.readString(log), e);
        }
        return service;
    }
}
