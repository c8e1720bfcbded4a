package io.waveplan.platform.connections;

import io.waveplan.database.ConnectionSettings;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.convert.DurationStyle;

/** Reads {@code waveplan.connections}. It binds text only, as Spring prints the value of a setting that it can't bind. */
public final class ConnectionBinder {
    private static final String PREFIX = "waveplan.connections";
    private static final Pattern SETTING =
            Pattern.compile("(?i)([\\w-]{1,64})\\.(url|username|password|dialect|timeout|connect[-_.]?timeout)");

    private ConnectionBinder() {}

    /** The connections by name, in alphabetical order. */
    public static Map<String, ConnectionSettings> bindAll(Binder binder) {
        Map<String, Map<String, String>> settingsByName = new TreeMap<>();
        binder.bind(PREFIX, Bindable.mapOf(String.class, String.class))
                .orElseGet(Map::of)
                .forEach((key, value) -> {
                    Matcher setting = SETTING.matcher(key);
                    if (!setting.matches()) {
                        throw new IllegalArgumentException(PREFIX + "." + key + " is not a setting. A connection has a"
                                + " name of letters, digits, hyphens and underscores, and under it url, username,"
                                + " password, dialect, timeout and connect-timeout.");
                    }
                    settingsByName
                            .computeIfAbsent(setting.group(1), name -> new HashMap<>())
                            .putIfAbsent(
                                    setting.group(2).toLowerCase(Locale.ROOT).replaceAll("[-_.]", ""), value);
                });
        Map<String, ConnectionSettings> connections = new TreeMap<>();
        settingsByName.forEach((name, settings) -> connections.put(name, of(name, settings)));
        return connections;
    }

    private static ConnectionSettings of(String name, Map<String, String> settings) {
        String url = settings.getOrDefault("url", "").strip();
        Optional<String> subprotocol = ConnectionSettings.subprotocolOf(url);
        if (!url.startsWith("jdbc:") || subprotocol.isEmpty()) {
            throw new IllegalArgumentException(
                    "%s.%s.url must be a JDBC URL, such as jdbc:postgresql://host/database.".formatted(PREFIX, name));
        }
        return new ConnectionSettings(
                name,
                settings.getOrDefault("dialect", subprotocol.get()).toLowerCase(Locale.ROOT),
                url,
                settings.getOrDefault("username", ""),
                settings.getOrDefault("password", ""),
                duration(name + ".connect-timeout", settings.getOrDefault("connecttimeout", "20s")),
                duration(name + ".timeout", settings.getOrDefault("timeout", "15m")));
    }

    private static Duration duration(String setting, String text) {
        if (!text.matches("[1-9]\\d{0,5}(ms|s|m|h)?")) {
            throw new IllegalArgumentException(
                    "%s.%s must be a time above zero, such as 30s or 10m.".formatted(PREFIX, setting));
        }
        return DurationStyle.SIMPLE.parse(text, ChronoUnit.SECONDS);
    }
}
