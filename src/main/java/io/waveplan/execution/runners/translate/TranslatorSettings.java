package io.waveplan.execution.runners.translate;

import io.waveplan.platform.SecretSettings;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.core.env.Environment;
import org.springframework.util.unit.DataSize;

/**
 * The operator's endpoint.
 *
 * @param url the base, which {@code /chat/completions} follows
 * @param timeout the longest that one translation may take, waits and repeats included
 * @param maxTokensField the name that the limit is first sent under, as some endpoints ignore the other in silence
 * @param offFile while it exists nothing is sent; empty for the one in the data folder
 */
record TranslatorSettings(
        @DefaultValue("") String url,
        @DefaultValue("") String model,
        @DefaultValue("") String apiKey,

        @DefaultValue("5m") @DurationUnit(ChronoUnit.SECONDS)
        Duration timeout,

        @Nullable Integer maxTokens,
        @DefaultValue("max_completion_tokens") String maxTokensField,
        @DefaultValue("200000") int maxSourceLength,
        @DefaultValue("2MB") DataSize maxAnswerSize,
        @DefaultValue("") String offFile) {
    static final List<String> LIMIT_FIELDS = List.of("max_completion_tokens", "max_tokens");

    private static final String PREFIX = "waveplan.translator";
    private static final String PATH = "/chat/completions";
    private static final Pattern URL = Pattern.compile(
            "(https?://(?:[A-Za-z0-9.-]++|\\[[\\p{XDigit}:]++])(?::\\d++)?(?:/[\\w.~:/-]*+)?)(\\?[\\w.=&-]*+)?");

    TranslatorSettings {
        url = url.strip();
        apiKey = apiKey.strip();
    }

    /** Empty until the operator gives a URL. */
    static Optional<TranslatorSettings> in(Environment environment) {
        return SecretSettings.bind(environment, PREFIX, Bindable.of(TranslatorSettings.class))
                .filter(settings -> !settings.url.isEmpty())
                .map(TranslatorSettings::checked);
    }

    URI endpoint() {
        int query = url.contains("?") ? url.indexOf('?') : url.length();
        String base = Strings.CS.removeEnd(Strings.CS.removeEnd(url.substring(0, query), "/"), PATH);
        return URI.create(base + PATH + url.substring(query));
    }

    @Override
    public String toString() {
        return "the translator's settings";
    }

    private TranslatorSettings checked() {
        require(URL.matcher(url).matches(), "url must be a URL without a login, such as https://llm.example.com/v1");
        require(!model.isBlank(), "model must name one of the endpoint's models");
        require(
                apiKey.matches("\\p{Graph}*") && !apiKey.startsWith("${"),
                "api-key must be the key alone. If it names a variable, set that");
        require(LIMIT_FIELDS.contains(maxTokensField), "max-tokens-field must be " + String.join(" or ", LIMIT_FIELDS));
        require(timeout.toMillis() > 0, "timeout must be above zero");
        return this;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(PREFIX + "." + rule + ".");
        }
    }
}
