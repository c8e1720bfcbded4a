package io.waveplan.execution.runners.translate;

import io.waveplan.database.IncompatibilityException;
import io.waveplan.execution.runners.translate.TranslationException.FailureScope;
import io.waveplan.platform.storage.DataFolder;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Service;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Asks the operator's OpenAI-compatible endpoint for translations. Without one, nothing leaves the service. */
@Service
public final class Translator {
    private final @Nullable TranslatorSettings settings;
    private final Path offFile;
    private final Clock clock;

    /** The name for the limit of tokens that the endpoint took, once it has refused the other. */
    private volatile @Nullable String learnedLimitField;

    /** A redirect would take the source, and perhaps the key, to an address that the operator didn't give. */
    private final SingletonSupplier<HttpClient> client = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .followRedirects(HttpClient.Redirect.NEVER)
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(20))
            .build());

    @Autowired
    Translator(Environment environment, DataFolder data, Clock clock) {
        this(environment, data.resolve("translator.off"), clock);
    }

    Translator(Environment environment, Path defaultOffFile, Clock clock) {
        this.clock = clock;
        this.settings = TranslatorSettings.in(environment).orElse(null);
        this.offFile = settings == null || settings.offFile().isEmpty() ? defaultOffFile : Path.of(settings.offFile());
    }

    /** Whether an endpoint is configured, and the kill switch is known not to be set. */
    public boolean isOn() {
        return settings != null && Files.notExists(offFile);
    }

    /**
     * Blocks until the model has answered. Pass its SQL through {@link TranslationRequest#check} before it is run.
     *
     * @param cancelled asked ten times a second, as is the kill switch
     */
    public String translate(TranslationRequest request, BooleanSupplier cancelled) throws TranslationException {
        if (settings == null) {
            throw new TranslationException(
                    FailureScope.OFF,
                    "Translation is off. Translate it by hand, or ask the operator to set waveplan.translator.url.");
        }
        if (request.sourceSql().length() > settings.maxSourceLength()) {
            throw new TranslationException(
                    FailureScope.OBJECT,
                    "Its source has %d characters, and at most %d are sent (waveplan.translator.max-source-length). Translate it by hand."
                            .formatted(request.sourceSql().length(), settings.maxSourceLength()));
        }
        Map<String, Object> body = new LinkedHashMap<>();
        body.put("model", settings.model());
        try {
            body.put("messages", TranslationPrompt.messages(request));
            ChatCompletionCall call =
                    new ChatCompletionCall(client.obtain(), settings, clock, () -> requireWanted(cancelled));
            return TranslationPrompt.sqlIn(post(call, body, settings), request);
        } catch (IncompatibilityException e) {
            throw new TranslationException(FailureScope.OBJECT, String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cancellation();
        }
    }

    /** OpenAI's reasoning models refuse the older name of the limit, and Mistral refuses the newer. */
    private JsonNode post(ChatCompletionCall call, Map<String, Object> body, TranslatorSettings settings)
            throws TranslationException, InterruptedException {
        Integer limit = settings.maxTokens();
        if (limit == null) {
            return call.post(JsonMapper.shared().writeValueAsString(body));
        }
        String field = Objects.requireNonNullElse(learnedLimitField, settings.maxTokensField());
        try {
            return call.post(withField(body, field, limit));
        } catch (TranslationException refusal) {
            if (!call.wasRefusedFor(field)) {
                throw refusal;
            }
            String other = TranslatorSettings.LIMIT_FIELDS.get(1 - TranslatorSettings.LIMIT_FIELDS.indexOf(field));
            try {
                JsonNode completion = call.post(withField(body, other, limit));
                learnedLimitField = other;
                return completion;
            } catch (TranslationException second) {
                // Then the fault was in the limit's value.
                throw call.wasRefusedFor(other) ? refusal : second;
            }
        }
    }

    private static String withField(Map<String, Object> body, String field, int value) {
        return JsonMapper.shared()
                .<ObjectNode>valueToTree(body)
                .put(field, value)
                .toString();
    }

    private void requireWanted(BooleanSupplier cancelled) throws TranslationException {
        if (!isOn()) {
            throw new TranslationException(
                    FailureScope.OFF,
                    "The operator has switched translation off. Translate it by hand, or try again later.");
        }
        if (cancelled.getAsBoolean()) {
            throw cancellation();
        }
    }

    private static TranslationException cancellation() {
        return new TranslationException(FailureScope.CANCELLED, "The translation was cancelled.");
    }
}
