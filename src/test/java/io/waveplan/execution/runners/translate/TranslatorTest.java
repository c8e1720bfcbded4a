package io.waveplan.execution.runners.translate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.waveplan.database.target.TargetDialects;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.execution.runners.translate.TranslationException.FailureScope;
import io.waveplan.testing.ChatEndpoint;
import io.waveplan.testing.ChatEndpoint.Answer;
import io.waveplan.testing.ChatEndpoint.Request;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.mock.env.MockEnvironment;

class TranslatorTest {
    private static final String VIEW = "create view dbo.big as select 1 as one";
    private static final TranslationRequest REQUEST = new TranslationRequest(
            TargetDialects.of("postgresql", "SQL Server"),
            "SQL Server",
            ObjectType.of("view"),
            Name.of("Shop", "dbo", "Big"),
            "CREATE VIEW dbo.Big AS SELECT TOP 1 * FROM [Order Lines]",
            List.of(Name.of("Shop", "dbo", "[Order Lines]")));

    private final ChatEndpoint endpoint = new ChatEndpoint();

    @TempDir
    private Path folder;

    @AfterEach
    void stop() {
        endpoint.close();
    }

    @Test
    void aSecondTryCarriesTheFirstAndItsError() throws Exception {
        endpoint.queue(Answer.sql("create view wrong"), Answer.sql(VIEW));
        Translator translator = translator("max-tokens=900");

        String first = translator.translate(REQUEST, () -> false);
        assertThat(translator.translate(REQUEST.after(first, "syntax error at end of input"), () -> false))
                .isEqualTo(VIEW);

        Request second = endpoint.requests().get(1);
        assertThat(second.path()).isEqualTo("/v1/chat/completions");
        assertThat(second.authorization()).isEqualTo("Bearer " + ChatEndpoint.KEY);
        assertThat(second.body().path("model").asString()).isEqualTo("stand-in");
        assertThat(second.body().path("max_completion_tokens").asInt()).isEqualTo(900);
        assertThat(second.messages())
                .satisfiesExactly(
                        system -> assertThat(system)
                                .contains("from SQL Server to PostgreSQL", "CREATE VIEW \"dbo\".\"big\""),
                        task -> assertThat(task).contains(REQUEST.sourceSql(), "\"dbo\".\"Order Lines\""),
                        earlier -> assertThat(earlier).contains("create view wrong"),
                        error -> assertThat(error).contains("syntax error at end of input"));
    }

    @Test
    void sqlIsTakenOutOfWhatSurroundsIt() throws Exception {
        Translator translator = translator();
        for (String form : List.of(
                "%s",
                "```\n%s\n```",
                "Here it is:\r\n\r\n```pl/pgsql\r\n%s\r\n```\r\nDone.",
                "```sql %s```",
                "````sql\n%s\n````",
                "```sql\n%s",
                "A draft:\n```sql\ncreate view no\n```\nThat is wrong.\n</think>\n\n```sql\n%s\n```",
                "<think>I end with </think>.\n```sql\ncreate view no\n```</think>%s",
                "<think>\n```sql\ncreate view no\n```</think>\n%s",
                "```sql\n%s\n```\n```sql\n-- Once you create it:\nselect 1\n```",
                "```sql\n%s\n```\nUse it so:\n```sql\nselect * from dbo.big\n```")) {
            endpoint.queue(Answer.completion(form.formatted(VIEW), "stop"));
            assertThat(translator.translate(REQUEST, () -> false)).as(form).isEqualTo(VIEW);
        }
    }

    @Test
    void aTagThatTheSqlItselfHoldsIsKept() throws Exception {
        String view = "create view dbo.big as select '</think>' as tag";
        TranslationRequest request = new TranslationRequest(
                REQUEST.target(), "SQL Server", REQUEST.type(), Name.of("Shop", "dbo", "Big"), view, List.of());
        endpoint.queue(Answer.sql(view), Answer.completion("create view no\n</think>\n" + view, "stop"));

        assertThat(translator().translate(request, () -> false)).isEqualTo(view);
        assertThat(translator().translate(request, () -> false)).isEqualTo(view);
    }

    @Test
    void ofAListOfPartsOnlyTheTextCounts() throws Exception {
        endpoint.queue(Answer.text(200, """
                {"choices": [{"finish_reason": "stop", "message": {"content": [
                  {"type": "thinking", "thinking": [{"type": "text", "text": "create view no"}]},
                  {"type": "text", "text": "create view dbo.big "}, {"type": "text", "text": "as select 1 as one"}]}}]}"""));

        assertThat(translator().translate(REQUEST, () -> false)).isEqualTo(VIEW);
    }

    @Test
    void theLimitOfTokensGoesUnderTheNameThatTheEndpointTakes() throws Exception {
        endpoint.usually(
                request -> request.body().has("max_completion_tokens") ? Answer.text(422, """
                {"object": "error", "message": {"detail": [{"type": "extra_forbidden", "loc": ["body", "max_completion_tokens"]}]}}""") : Answer.sql(VIEW));
        Translator learning = translator("max-tokens=900");

        for (Translator translator :
                List.of(learning, learning, translator("max-tokens=900", "max-tokens-field=max_tokens"))) {
            assertThat(translator.translate(REQUEST, () -> false)).isEqualTo(VIEW);
        }
        assertThat(endpoint.requests())
                .map(request -> request.body().path("max_tokens").asInt(0))
                .containsExactly(0, 900, 900, 900);

        endpoint.queue(
                Answer.error(400, "invalid_value", "max_completion_tokens is too large"),
                Answer.error(400, "unsupported_parameter", "max_tokens is not supported"));
        assertFails(translator("max-tokens=900"), FailureScope.OBJECT, "too large");
    }

    @Test
    void anErrorInsideA200IsTakenForWhatItSays() throws Exception {
        assertFailsAtOnce(Answer.text(200, "{\"error\": {\"code\": 402}}"), FailureScope.ENDPOINT, "no quota left");
        assertFailsAtOnce(
                Answer.text(200, "{\"error\": \"No memory\"}"), FailureScope.OBJECT, "with an error (No memory)");

        endpoint.queue(Answer.text(200, """
                {"choices": [{"error": {"code": 502}, "message": {"content": "create view half"}}]}"""), Answer.sql(VIEW));
        assertThat(translator().translate(REQUEST, () -> false)).isEqualTo(VIEW);
    }

    @Test
    void onlyARateLimitIsTriedMoreThanFiveTimes() {
        HttpHeaders none = ChatResponse.NONE.headers();
        byte[] limited = "{\"error\": {\"code\": 429}}".getBytes(UTF_8);

        for (int status : List.of(429, 200)) {
            assertThat(ChatResponse.of(status, none, limited)
                            .waitAfter(100, Instant.EPOCH)
                            .orElseThrow())
                    .isBetween(Duration.ofSeconds(32), Duration.ofSeconds(48));
        }
        assertThat(ChatResponse.of(503, none, new byte[0]).waitAfter(4, Instant.EPOCH))
                .isPresent();
        assertThat(ChatResponse.of(503, none, new byte[0]).waitAfter(5, Instant.EPOCH))
                .isEmpty();
    }

    @Test
    void nothingIsSentUntilItIsConfiguredOrWhileItIsSwitchedOff() throws Exception {
        Translator unconfigured = new Translator(new MockEnvironment(), folder.resolve("off"), Clock.systemUTC());
        assertThat(unconfigured.isOn()).isFalse();
        assertFails(unconfigured, FailureScope.OFF, "waveplan.translator.url");

        Translator translator = translator();
        Files.createFile(folder.resolve("off"));
        assertThat(translator.isOn()).isFalse();
        assertFails(translator, FailureScope.OFF, "switched translation off");
        assertThat(endpoint.requests()).isEmpty();

        Files.delete(folder.resolve("off"));
        endpoint.queue(Answer.sql(VIEW));
        assertThat(translator.translate(REQUEST, () -> false)).isEqualTo(VIEW);
    }

    @Test
    void aRequestUnderWayEndsAtTheSwitchACancellationOrTheTimeLimit() {
        endpoint.usually(request -> Answer.stalling());
        TranslationException cancelled = catchThrowableOfType(
                TranslationException.class,
                () -> translator().translate(REQUEST, () -> !endpoint.requests().isEmpty()));
        assertThat(cancelled.scope()).isEqualTo(FailureScope.CANCELLED);
        assertFails(translator("timeout=1s"), FailureScope.OBJECT, "no answer in 1 seconds");

        endpoint.queue(exchange -> {
            Files.createFile(folder.resolve("shared-off"));
            Answer.stalling().write(exchange);
        });
        assertFails(
                translator("off-file=" + folder.resolve("shared-off")), FailureScope.OFF, "switched translation off");
    }

    @Test
    void aFailureThatMayClearIsWaitedOut() throws Exception {
        endpoint.queue(
                Answer.error(429, "rate_limit_exceeded", "Slow down").withHeader("Retry-After", "2"),
                Answer.text(503, "<html>busy</html>"),
                Answer.sql(VIEW));
        long start = System.nanoTime();

        assertThat(translator().translate(REQUEST, () -> false)).isEqualTo(VIEW);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(3));
    }

    @Test
    void aWaitBetweenTriesEndsAtACancellation() {
        endpoint.queue(Answer.error(429, "rate_limit_exceeded", "Slow down").withHeader("Retry-After", "200"));
        AtomicInteger polls = new AtomicInteger();

        TranslationException cancelled = catchThrowableOfType(
                TranslationException.class,
                () -> translator()
                        .translate(REQUEST, () -> !endpoint.requests().isEmpty() && polls.incrementAndGet() > 5));

        assertThat(cancelled.scope()).isEqualTo(FailureScope.CANCELLED);
        assertThat(endpoint.requests()).hasSize(1);
    }

    @Test
    void aFailureThatWillNotClearInTimeIsNotRepeated() {
        String tomorrow = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusDays(1));
        Answer limited = Answer.error(429, "rate_limit_exceeded", "Daily limit");
        assertFailsAtOnce(limited.withHeader("Retry-After", "86400"), FailureScope.OBJECT, "HTTP 429 (Daily limit)");
        assertFailsAtOnce(limited.withHeader("Retry-After", tomorrow), FailureScope.OBJECT, "HTTP 429");
        assertFailsAtOnce(
                limited.withHeader("retry-after-ms", "99999999999999999999"), FailureScope.OBJECT, "HTTP 429");
        assertFailsAtOnce(Answer.error(429, "insufficient_quota", ""), FailureScope.ENDPOINT, "no quota left");
        assertFailsAtOnce(
                Answer.error(429, "project_spend_limit_exceeded", ""), FailureScope.ENDPOINT, "no quota left");
        assertFailsAtOnce(
                Answer.error(401, "invalid_api_key", "Incorrect key sk-stand***6789"),
                FailureScope.ENDPOINT,
                "refused the key");
        assertFailsAtOnce(Answer.error(404, "model_not_found", ""), FailureScope.ENDPOINT, "no such path or model");
        assertFailsAtOnce(
                Answer.error(400, "context_length_exceeded", "Too long for " + ChatEndpoint.KEY),
                FailureScope.OBJECT,
                "Too long for ***");
    }

    @Test
    void anAnswerThatIsNoWholeTranslationIsNotTaken() {
        assertFailsAtOnce(Answer.completion(VIEW, "length"), FailureScope.OBJECT, "cut off");
        assertFailsAtOnce(Answer.completion(VIEW, "content_filter"), FailureScope.OBJECT, "refused");
        assertFailsAtOnce(Answer.text(200, """
                {"choices": [{"finish_reason": "stop", "message": {"content": null, "refusal": "No."}}]}"""), FailureScope.OBJECT, "refused");
        assertFailsAtOnce(
                Answer.completion("<think>\n```sql\n" + VIEW + "\n```", "stop"), FailureScope.OBJECT, "empty answer");
        assertFailsAtOnce(Answer.completion(" ", "stop"), FailureScope.OBJECT, "empty answer");
        assertFailsAtOnce(Answer.text(200, "<html>Log in</html>"), FailureScope.ENDPOINT, "no chat completion");
        assertFailsAtOnce(
                exchange -> {
                    exchange.sendResponseHeaders(200, 0);
                    while (!Thread.currentThread().isInterrupted()) {
                        exchange.getResponseBody().write(new byte[8192]);
                    }
                },
                FailureScope.OBJECT,
                "max-answer-size");
    }

    @Test
    void theSourceGoesNowhereElse() {
        try (ChatEndpoint elsewhere = new ChatEndpoint()) {
            assertFailsAtOnce(
                    Answer.text(307, "").withHeader("Location", elsewhere.url()), FailureScope.ENDPOINT, "redirects");
            assertThat(elsewhere.requests()).isEmpty();
        }
        assertFails(translator("max-source-length=10"), FailureScope.OBJECT, "at most 10 are sent");
        assertThat(endpoint.requests()).hasSize(1);
    }

    @Test
    void aWrongSettingStopsTheStartWithoutShowingIt() {
        for (String setting : List.of(
                "api-kye=hunter2",
                "api-key=hunter2 x",
                "url=https://me:hunter2@llm.example.com",
                "timeout=hunter2",
                "max-tokens-field=hunter2",
                "model=")) {
            assertThatThrownBy(() -> translator(setting))
                    .hasMessageContaining("waveplan.translator." + setting.substring(0, setting.indexOf('=')))
                    .satisfies(error ->
                            assertThat(ExceptionUtils.getStackTrace(error)).doesNotContain("hunter2"));
        }
    }

    private void assertFailsAtOnce(Answer answer, FailureScope reason, String message) {
        int before = endpoint.requests().size();
        endpoint.queue(answer);
        assertFails(translator(), reason, message);
        assertThat(endpoint.requests()).hasSize(before + 1);
    }

    private static void assertFails(Translator translator, FailureScope reason, String message) {
        TranslationException failure =
                catchThrowableOfType(TranslationException.class, () -> translator.translate(REQUEST, () -> false));
        assertThat(failure)
                .hasMessageContaining(message)
                .hasMessageNotContainingAny("sk-stand", "127.0.0.1")
                .hasNoCause();
        assertThat(failure.scope()).isEqualTo(reason);
    }

    private Translator translator(String... settings) {
        MockEnvironment environment = new MockEnvironment();
        TestPropertyValues.of(endpoint.settings())
                .and(Stream.of(settings).map(setting -> "waveplan.translator." + setting))
                .applyTo(environment);
        return new Translator(environment, folder.resolve("off"), Clock.systemUTC());
    }
}
