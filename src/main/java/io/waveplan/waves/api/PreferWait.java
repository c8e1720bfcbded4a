package io.waveplan.waves.api;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code wait} preference of RFC 7240. As that asks, a preference that can't be read is ignored. */
final class PreferWait {
    private static final Pattern WAIT =
            Pattern.compile("(?i)(?:^|,)\\s*+wait\\s*+=\\s*+\"?(\\d{1,18}+)\"?\\s*+(?:[,;]|$)");

    private PreferWait() {}

    static Duration of(@Nullable String header) {
        Matcher wait = WAIT.matcher(requireNonNullElse(header, ""));
        return wait.find() ? Duration.ofSeconds(Long.parseLong(wait.group(1))) : Duration.ZERO;
    }
}
