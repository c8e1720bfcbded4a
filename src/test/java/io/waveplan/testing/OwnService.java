package io.waveplan.testing;

import io.waveplan.Waveplan;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A service in this process with settings of its own, where {@link ServiceTest}'s shared one won't do. */
public record OwnService(ConfigurableApplicationContext context, Api api) implements AutoCloseable {

    public static OwnService start(Path folder, String... settings) {
        Stream<String> usual = Stream.of("server.port=0", "waveplan.data-dir=" + folder.resolve("data"));
        ConfigurableApplicationContext context = SpringApplication.run(
                Waveplan.class,
                Stream.concat(usual, Stream.of(settings)).map("--"::concat).toArray(String[]::new));
        return new OwnService(
                context, new Api(context.getEnvironment().getRequiredProperty("local.server.port", int.class)));
    }

    public JdbcClient jdbc() {
        return context.getBean(JdbcClient.class);
    }

    @Override
    public void close() {
        context.close();
    }
}
