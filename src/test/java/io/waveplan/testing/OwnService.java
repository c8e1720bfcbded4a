package io.waveplan.testing;

import io.waveplan.Waveplan;
import java.nio.file.Path;
import java.time.Clock;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A service in this process with settings of its own, where {@link ServiceTest}'s shared one won't do. */
public record OwnService(ConfigurableApplicationContext context, Api api) implements AutoCloseable {

    public static OwnService start(Path folder, String... settings) {
        return start(folder, Clock.systemUTC(), settings);
    }

    public static OwnService start(Path folder, Clock clock, String... settings) {
        ApplicationContextInitializer<GenericApplicationContext> withClock =
                context -> context.registerBean("testClock", Clock.class, () -> clock, bean -> bean.setPrimary(true));
        Stream<String> usual = Stream.of("server.port=0", "waveplan.data-dir=" + folder.resolve("data"));
        ConfigurableApplicationContext context = new SpringApplicationBuilder(Waveplan.class)
                .initializers(withClock)
                .run(Stream.concat(usual, Stream.of(settings)).map("--"::concat).toArray(String[]::new));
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
