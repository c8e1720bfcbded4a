package io.waveplan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** A client of a running service, over real HTTP. */
public final class Api {
    private static final String BOUNDARY = "waveplan-test-boundary";

    private final HttpClient http;
    private final int port;
    private final String secret;

    public Api(int port) {
        this(HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build(), port, null);
    }

    private Api(HttpClient http, int port, String secret) {
        this.http = http;
        this.port = port;
        this.secret = secret;
    }

    /** A client that sends an API key or a token. */
    public Api with(String keyOrToken) {
        return new Api(http, port, keyOrToken);
    }

    /** A response. */
    public record Answer(int status, java.net.http.HttpHeaders headers, byte[] body) {
        public JsonNode json() {
            return Plans.JSON.readTree(body);
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        /** The status, and a problem's code after it. */
        public String outcome() {
            return status < 400 ? String.valueOf(status) : status + " " + text("code");
        }

        public String text(String field) {
            return json().path(field).asString();
        }
    }

    /** A multipart form. */
    public static final class Form {
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();

        @CanIgnoreReturnValue
        public Form file(String fileName, byte[] content) {
            return part("name=\"registry\"; filename=\"" + fileName + "\"", content);
        }

        @CanIgnoreReturnValue
        public Form check(String fileName, byte[] content) {
            return part("name=\"check\"; filename=\"" + fileName + "\"", content);
        }

        @CanIgnoreReturnValue
        public Form field(String name, String value) {
            return part("name=\"" + name + "\"", value.getBytes(UTF_8));
        }

        private Form part(String disposition, byte[] content) {
            body.writeBytes(("--" + BOUNDARY + "\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n")
                    .getBytes(UTF_8));
            body.writeBytes(content);
            body.writeBytes("\r\n".getBytes(UTF_8));
            return this;
        }
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    public Answer get(String path) {
        return send(request(path));
    }

    public Answer delete(String path) {
        return send(request(path).DELETE());
    }

    /** A request for a plan, from JSON with single quotes. */
    public HttpRequest.Builder post(String json) {
        return request("POST", "/waves", json.replace('\'', '"'));
    }

    public HttpRequest.Builder request(String method, String path, String json) {
        return request(path).header("Content-Type", "application/json").method(method, BodyPublishers.ofString(json));
    }

    public HttpRequest.Builder post(Form form) {
        return request("POST", "/waves", form);
    }

    public HttpRequest.Builder request(String method, String path, Form form) {
        return request(path)
                .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
                .method(
                        method,
                        BodyPublishers.concat(
                                BodyPublishers.ofByteArray(form.body.toByteArray()),
                                BodyPublishers.ofString("--" + BOUNDARY + "--\r\n")));
    }

    public Answer sendAndWait(HttpRequest.Builder request) {
        return send(request.header("Prefer", "wait=120"));
    }

    /** Asks until the run at a location has ended. */
    public Answer poll(String location) {
        return await().atMost(Duration.ofMinutes(5)).until(() -> get(location), answer -> answer.status() != 202);
    }

    public Answer send(HttpRequest.Builder request) {
        return sendAsync(request).join();
    }

    public CompletableFuture<Answer> sendAsync(HttpRequest.Builder request) {
        if (secret != null) {
            request.setHeader("Authorization", "Bearer " + secret);
        }
        return http.sendAsync(request.build(), BodyHandlers.ofByteArray())
                .thenApply(response -> new Answer(response.statusCode(), response.headers(), response.body()));
    }

    /** What a browser asks before it lets a page post. */
    public HttpRequest.Builder preflight(String origin) {
        return request("/waves")
                .method("OPTIONS", BodyPublishers.noBody())
                .headers("Origin", origin, "Access-Control-Request-Method", "POST");
    }

    /** Sends a request that the HTTP client won't, and gives the whole response. */
    public String raw(String request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
