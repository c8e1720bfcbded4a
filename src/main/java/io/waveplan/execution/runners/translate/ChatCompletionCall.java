package io.waveplan.execution.runners.translate;

import io.waveplan.database.SecretMasker;
import io.waveplan.execution.runners.translate.TranslationException.FailureScope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.util.backoff.BackOffExecution;
import tools.jackson.databind.JsonNode;

/**
 * One request, repeated while its failure may clear. The tries and the waits between them run on a thread of their
 * own, so that the caller can end either at the time limit, or when the translation is no longer wanted.
 */
final class ChatCompletionCall {

    private static final long POLL_MILLIS = 100;

    private final HttpClient client;
    private final TranslatorSettings settings;
    private final Clock clock;
    private final FailableRunnable<TranslationException> requireWanted;
    private final long deadline;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private int tries;

    /** Null unless the latest try came to an end. */
    private volatile @Nullable ChatResponse response;

    ChatCompletionCall(
            HttpClient client,
            TranslatorSettings settings,
            Clock clock,
            FailableRunnable<TranslationException> requireWanted) {
        this.client = client;
        this.settings = settings;
        this.clock = clock;
        this.requireWanted = requireWanted;
        this.deadline = System.nanoTime() + settings.timeout().toNanos();
    }

    JsonNode post(String json) throws TranslationException, InterruptedException {
        requireWanted.run();
        HttpRequest.Builder request = HttpRequest.newBuilder(settings.endpoint())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        if (!settings.apiKey().isEmpty()) {
            request.header("Authorization", "Bearer " + settings.apiKey());
        }
        RetryTemplate retry = new RetryTemplate(
                RetryPolicy.builder().backOff(() -> this::nextWait).build());
        FutureTask<JsonNode> answer = new FutureTask<>(() -> retry.execute(() -> send(request.build())));
        new Thread(answer, "translator").start();
        try {
            return await(answer);
        } catch (ExecutionException e) {
            if (ExceptionUtils.getRootCause(e) instanceof TranslationException failure) {
                throw failure;
            }
            throw new IllegalStateException("The call to the translator failed", e);
        } finally {
            answer.cancel(true);
        }
    }

    /** Whether the last answer was a refusal that names this field of the request. */
    boolean wasRefusedFor(String field) {
        ChatResponse last = response;
        return last != null && last.refuses(field);
    }

    private JsonNode await(Future<JsonNode> answer)
            throws TranslationException, InterruptedException, ExecutionException {
        do {
            try {
                return answer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                requireBodyWithinLimit();
                requireWanted.run();
            }
        } while (millisLeft() > 0);
        throw new TranslationException(
                FailureScope.OBJECT,
                "The translator gave no answer in %d seconds (waveplan.translator.timeout). Try again later."
                        .formatted(settings.timeout().toSeconds()));
    }

    private JsonNode send(HttpRequest request) throws TranslationException, InterruptedException {
        tries++;
        response = null;
        requireWanted.run();
        body.reset();
        ChatResponse answer;
        try {
            HttpResponse<Void> whole = client.send(
                    request,
                    BodyHandlers.ofByteArrayConsumer(
                            chunk -> chunk.filter(bytes -> isBodyWithinLimit()).ifPresent(body::writeBytes)));
            requireBodyWithinLimit();
            answer = ChatResponse.of(whole.statusCode(), whole.headers(), body.toByteArray());
        } catch (IOException | IllegalArgumentException e) {
            // Its text may hold the address.
            requireBodyWithinLimit();
            answer = ChatResponse.NONE;
        }
        response = answer;
        if (!answer.isSuccess()) {
            throw answer.failure(new SecretMasker(List.of(settings.apiKey(), settings.url())));
        }
        return answer.body();
    }

    private long nextWait() {
        return Optional.ofNullable(response)
                .flatMap(last -> last.waitAfter(tries, clock.instant()))
                .map(Duration::toMillis)
                .filter(wait -> wait < millisLeft())
                .orElse(BackOffExecution.STOP);
    }

    private boolean isBodyWithinLimit() {
        return body.size() <= settings.maxAnswerSize().toBytes();
    }

    private void requireBodyWithinLimit() throws TranslationException {
        if (!isBodyWithinLimit()) {
            throw new TranslationException(
                    FailureScope.OBJECT,
                    "The translator's answer is over %d bytes (waveplan.translator.max-answer-size). Try again, or translate it by hand."
                            .formatted(settings.maxAnswerSize().toBytes()));
        }
    }

    private long millisLeft() {
        return TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
    }
}
