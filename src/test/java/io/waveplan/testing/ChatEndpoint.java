package io.waveplan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A stand-in for an OpenAI-compatible endpoint, on loopback. It gives the queued answers, and then the usual one. */
public final class ChatEndpoint implements AutoCloseable {
    public static final String KEY = "sk-stand-in-0123456789";

    private final HttpServer server =
            Uncheck.get(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Answer> queued = new ConcurrentLinkedQueue<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile Function<Request, Answer> usual =
            request -> Answer.error(400, "unexpected", "No answer is queued.");

    /** One request that it got. */
    public record Request(String path, @Nullable String authorization, JsonNode body) {
        /** The messages' contents, in order. */
        public List<String> messages() {
            return body.path("messages")
                    .valueStream()
                    .map(message -> message.path("content").asString())
                    .toList();
        }

        public boolean mentions(String text) {
            return messages().stream().anyMatch(message -> message.contains(text));
        }
    }

    /** Writes one response. */
    public interface Answer {
        void write(HttpExchange exchange) throws IOException, InterruptedException;

        /** A completion with the SQL in a code block. */
        static Answer sql(String sql) {
            return completion("```sql\n" + sql + "\n```", "stop");
        }

        static Answer completion(String content, String finishReason) {
            return json(
                    200,
                    Map.of(
                            "object",
                            "chat.completion",
                            "choices",
                            List.of(Map.of(
                                    "index",
                                    0,
                                    "finish_reason",
                                    finishReason,
                                    "message",
                                    Map.of("role", "assistant", "content", content)))));
        }

        static Answer error(int status, String code, String message) {
            return json(status, Map.of("error", Map.of("code", code, "message", message)));
        }

        static Answer json(int status, Object body) {
            return text(status, JsonMapper.shared().writeValueAsString(body));
        }

        static Answer text(int status, String body) {
            return exchange -> {
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            };
        }

        /** Sends the headers, and never the body. */
        static Answer stalling() {
            return exchange -> {
                exchange.sendResponseHeaders(200, 0);
                Thread.sleep(Long.MAX_VALUE);
            };
        }

        default Answer withHeader(String name, String value) {
            return exchange -> {
                exchange.getResponseHeaders().add(name, value);
                write(exchange);
            };
        }
    }

    public ChatEndpoint() {
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** The settings that point a service here, each as {@code name=value}. */
    public List<String> settings() {
        return List.of(
                "waveplan.translator.url=" + url(),
                "waveplan.translator.model=stand-in",
                "waveplan.translator.api-key=" + KEY);
    }

    public ChatEndpoint queue(Answer... answers) {
        queued.addAll(List.of(answers));
        return this;
    }

    /** How it answers while nothing is queued. */
    public ChatEndpoint usually(Function<Request, Answer> answers) {
        usual = answers;
        return this;
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
            requests.add(request);
            Objects.requireNonNullElseGet(queued.poll(), () -> usual.apply(request))
                    .write(exchange);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
