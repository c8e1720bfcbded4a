package io.waveplan.execution.runners.translate;

import io.waveplan.database.SecretMasker;
import io.waveplan.execution.runners.translate.TranslationException.FailureScope;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** What came of one request, read as OpenAI's guide to its error codes says. */
record ChatResponse(int status, HttpHeaders headers, JsonNode body) {
    /** The connection failed or broke. */
    static final ChatResponse NONE =
            new ChatResponse(0, HttpHeaders.of(Map.of(), (name, value) -> true), MissingNode.getInstance());

    /** These come as a 429 too, but no wait clears them. */
    private static final Pattern OUT_OF_QUOTA =
            Pattern.compile("insufficient_quota|credit_balance_exhausted|\\w+_(spend|usage)_limit_exceeded");

    private static final int MAX_TRIES = 5;
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);

    /** So the longest wait is 32 seconds. */
    private static final int MAX_DOUBLINGS = 6;

    static ChatResponse of(int status, HttpHeaders headers, byte[] body) {
        try {
            return new ChatResponse(status, headers, JsonMapper.shared().readTree(body));
        } catch (JacksonException e) {
            // A proxy's error page, for one.
            return new ChatResponse(status, headers, MissingNode.getInstance());
        }
    }

    boolean isSuccess() {
        return status == 200 && error().isMissingNode();
    }

    /** Whether it is a refusal that names this field of the request. */
    boolean refuses(String field) {
        return (code() == 400 || code() == 422) && body.toString().contains(field);
    }

    /**
     * How long to wait after this many tries; empty if no other should follow. It doubles with each, and is never shorter
     * than the endpoint asks. A rate limit is usually for a minute, so that is waited out however many tries it takes.
     */
    Optional<Duration> waitAfter(int tries, Instant now) {
        if (!isTransient() || (tries >= MAX_TRIES && code() != 429)) {
            return Optional.empty();
        }
        long backOff = FIRST_WAIT.toMillis() << Math.min(tries - 1, MAX_DOUBLINGS);
        return Optional.of(Duration.ofMillis(Math.max(
                retryAfter(now).toMillis(),
                backOff + ThreadLocalRandom.current().nextLong(backOff / 2))));
    }

    private boolean isTransient() {
        int code = code();
        return !isOutOfQuota() && (code == 0 || code == 408 || code == 409 || code == 429 || code >= 500);
    }

    /** A gateway such as OpenRouter sends its 200 before the model has answered, and the real status in the body. */
    private int code() {
        int inBody = error().path("code").asInt(0);
        if (status != 200) {
            return status;
        }
        if (inBody >= 400 && inBody < 600) {
            return inBody;
        }
        return (error("code") + error("type")).contains("rate_limit") ? 429 : status;
    }

    private JsonNode error() {
        return Stream.of(body.path("error"), body.at("/choices/0/error"))
                .filter(error ->
                        !error.isEmpty() || !TranslationPrompt.textOf(error).isBlank())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** The least wait that the endpoint asks for; zero if it names none. */
    private Duration retryAfter(Instant now) {
        String millis = headers.firstValue("retry-after-ms").orElse("");
        String after = headers.firstValue("retry-after").orElse("");
        if (millis.matches("\\d+(\\.\\d+)?")) {
            return Duration.ofMillis((long) Double.parseDouble(millis));
        }
        if (after.matches("\\d+(\\.\\d+)?")) {
            return Duration.ofMillis((long) (1000 * Double.parseDouble(after)));
        }
        try {
            return Duration.between(
                    now,
                    ZonedDateTime.parse(after, DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toInstant());
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }

    /** The answer to a refused key isn't quoted, as it shows some of the key. */
    TranslationException failure(SecretMasker secrets) {
        if (status == 0) {
            return new TranslationException(
                    FailureScope.ENDPOINT,
                    "The translator's endpoint can't be reached. Try again, or ask the operator to check waveplan.translator.url and its certificate.");
        }
        if (isOutOfQuota()) {
            return ofEndpoint("has no quota left", "add credit or raise its limit");
        }
        if (status == 401 || status == 403) {
            return ofEndpoint("refused the key", "check waveplan.translator.api-key");
        }
        if (status / 100 == 3) {
            return ofEndpoint("redirects, which is never followed", "put the final address in waveplan.translator.url");
        }
        if (status == 404 || status == 405) {
            return ofEndpoint("has no such path or model", "check waveplan.translator.url and model");
        }
        // Ollama's error is a text, and Mistral has the message at the top.
        String message = StringUtils.firstNonEmpty(
                error("message"),
                TranslationPrompt.textOf(error()),
                TranslationPrompt.textOf(body.path("message")),
                " ");
        String said = StringUtils.abbreviate(StringUtils.normalizeSpace(secrets.mask(message)), 300);
        return new TranslationException(
                FailureScope.OBJECT,
                "The translator's endpoint answered %s%s. %s"
                        .formatted(
                                code() == 200 ? "with an error" : "HTTP " + code(),
                                said.isEmpty() ? "" : " (" + said + ")",
                                isTransient() ? "Try again later." : "Translate it by hand, or ask the operator."));
    }

    private boolean isOutOfQuota() {
        return code() == 402 || Stream.of(error("code"), error("type")).anyMatch(OUT_OF_QUOTA.asMatchPredicate());
    }

    private String error(String field) {
        return TranslationPrompt.textOf(error().path(field));
    }

    private TranslationException ofEndpoint(String fault, String step) {
        return new TranslationException(
                FailureScope.ENDPOINT,
                "The translator's endpoint %s (HTTP %d). Ask the operator to %s.".formatted(fault, code(), step));
    }
}
