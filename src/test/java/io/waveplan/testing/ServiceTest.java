package io.waveplan.testing;

import io.waveplan.Waveplan;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** The base of tests that call the service. They share one running service, with a real database. */
@SpringBootTest(classes = Waveplan.class, webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
public abstract class ServiceTest {
    /** The first project root, which holds the data folder. The second is {@code examples}. */
    protected static final Path ROOT =
            Path.of("target", "service-" + UUID.randomUUID()).toAbsolutePath();

    protected Api api;

    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry registry) {
        registry.add("waveplan.data-dir", () -> ROOT.resolve("data").toString());
        registry.add("waveplan.project-roots", () -> ROOT + ",examples");
    }

    @BeforeEach
    void connect(@LocalServerPort int port) {
        api = new Api(port);
    }
}
