package io.waveplan.execution.runners.translate;

import io.waveplan.execution.runners.translate.TranslationException.FailureScope;
import io.waveplan.platform.SecretMasker;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One request, repeated while its failure may clear. Every wait ends at the time limit, or when the guard says so. */
final class ChatCompletionCall {
    private static final int TRIES = 5;
    private static final long FIRST_WAIT_MILLIS = 500;
    private static final long GLANCE_MILLIS = 100;

    private final HttpClient client;
    private final TranslatorSettings settings;
    private final StopCheck stopCheck;
    private final long deadline;

    /** Throws once the exchange is no longer wanted. */
    interface StopCheck {
        void check() throws TranslationException;
    }

    ChatCompletionCall(HttpClient client, TranslatorSettings settings, StopCheck stopCheck) {
        this.client = client;
        this.settings = settings;
        this.stopCheck = stopCheck;
        this.deadline = System.nanoTime() + settings.timeout().toNanos();
    }

    JsonNode post(String json) throws TranslationException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(settings.endpoint())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        if (!settings.apiKey().isEmpty()) {
            request.header("Authorization", "Bearer " + settings.apiKey());
        }
        for (int tried = 1; ; tried++) {
            ChatResponse reply = send(request.build());
            if (reply.isSuccess()) {
                return reply.body();
            }
            long backOff = FIRST_WAIT_MILLIS << (tried - 1);
            long wait = Math.max(
                    reply.retryAfter().toMillis(),
                    backOff + ThreadLocalRandom.current().nextLong(backOff / 2));
            if (!reply.isTransient() || tried == TRIES || wait >= millisLeft()) {
                throw reply.failure(new SecretMasker(List.of(settings.apiKey(), settings.url())));
            }
            pause(wait);
        }
    }

    private ChatResponse send(HttpRequest request) throws TranslationException, InterruptedException {
        stopCheck.check();
        long limit = settings.maxAnswerSize().toBytes();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> response = client.sendAsync(
                request,
                BodyHandlers.ofByteArrayConsumer(
                        chunk -> chunk.filter(bytes -> body.size() <= limit).ifPresent(body::writeBytes)));
        try {
            while (true) {
                HttpResponse<Void> whole = glance(response);
                if (body.size() > limit) {
                    throw new TranslationException(
                            FailureScope.OBJECT,
                            "The translator's answer is over %d bytes (waveplan.translator.max-answer-size). Try again, or translate it by hand."
                                    .formatted(limit));
                }
                if (whole != null) {
                    return ChatResponse.of(whole.statusCode(), whole.headers(), body.toByteArray());
                }
                stopCheck.check();
                if (millisLeft() <= 0) {
                    throw new TranslationException(
                            FailureScope.OBJECT,
                            "The translator gave no answer in %d seconds (waveplan.translator.timeout). Try again later."
                                    .formatted(settings.timeout().toSeconds()));
                }
            }
        } catch (ExecutionException e) {
            // Its text may hold the address.
            return ChatResponse.NONE;
        } finally {
            response.cancel(true);
        }
    }

    private static <T> @Nullable T glance(Future<T> future) throws InterruptedException, ExecutionException {
        try {
            return future.get(GLANCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return null;
        }
    }

    private void pause(long millis) throws TranslationException, InterruptedException {
        for (long left = millis; left > 0; left -= GLANCE_MILLIS) {
            stopCheck.check();
            Thread.sleep(Math.min(left, GLANCE_MILLIS));
        }
    }

    private long millisLeft() {
        return TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
    }
}
