package io.waveplan.connections;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;

/** Takes connections' addresses and passwords out of a text that a driver or a server wrote. */
final class Secrets {
    private static final Pattern IN_URL = Pattern.compile(
            "(?i)[\\w.]*(?:password|pwd|secret|token|key)[\\w.]*=(\\{[^}]*}|[^&;,]+)|//[^/:@]*:([^/@]+)@|:[^/:@]+/([^/@]+)@");

    private Secrets() {}

    static String hide(String text, Collection<Database> databases) {
        List<String> longestFirst = databases.stream()
                .flatMap(Secrets::of)
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        for (String secret : longestFirst) {
            text = text.replace(secret, "***");
        }
        return text;
    }

    private static Stream<String> of(Database database) {
        Stream<String> inUrl = IN_URL.matcher(database.url())
                .results()
                .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3)))
                .filter(Objects::nonNull)
                .flatMap(secret -> Stream.of(secret, decoded(secret)));
        return Stream.concat(Stream.of(database.url(), database.password()), inUrl);
    }

    private static String decoded(String secret) {
        try {
            return URLDecoder.decode(secret, UTF_8);
        } catch (IllegalArgumentException e) {
            return secret;
        }
    }
}
