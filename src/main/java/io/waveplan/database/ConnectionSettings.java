package io.waveplan.database;

import io.waveplan.platform.connections.ConnectionCredentials;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.convert.DurationStyle;

/**
 * One configured connection. Its address and login leave this package only as a {@link ConnectionCredentials}.
 *
 * @param dialect by default the word after {@code jdbc:}
 * @param timeout the longest that one reading of its catalog may take
 */
public record ConnectionSettings(
        String name,
        String dialect,
        String url,
        String username,
        String password,
        Duration connectTimeout,
        Duration timeout) {
    private static final String PREFIX = "waveplan.connections";
    private static final Pattern JDBC_URL = Pattern.compile("jdbc:([\\w-]+):.*", Pattern.DOTALL);
    private static final Pattern SETTING =
            Pattern.compile("(?i)([\\w-]{1,64})\\.(url|username|password|dialect|timeout|connect[-_.]?timeout)");

    /** Binds text only, and checks it here, because Spring prints the value of a setting that it can't bind. */
    public static Map<String, ConnectionSettings> allIn(Binder binder) {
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
        Map<String, ConnectionSettings> databases = new TreeMap<>();
        settingsByName.forEach((name, settings) -> databases.put(name, of(name, settings)));
        return databases;
    }

    /** The properties that a driver takes the login from. */
    Properties login() {
        Properties login = new Properties();
        if (!username.isEmpty()) {
            login.setProperty("user", username);
        }
        if (!password.isEmpty()) {
            login.setProperty("password", password);
        }
        return login;
    }

    public List<String> secrets() {
        return List.of(url, password);
    }

    @Override
    public String toString() {
        return "the connection '" + name + "'";
    }

    private static ConnectionSettings of(String name, Map<String, String> settings) {
        Matcher url = JDBC_URL.matcher(settings.getOrDefault("url", "").strip());
        if (!url.matches()) {
            throw new IllegalArgumentException(
                    "%s.%s.url must be a JDBC URL, such as jdbc:postgresql://host/database.".formatted(PREFIX, name));
        }
        return new ConnectionSettings(
                name,
                settings.getOrDefault("dialect", url.group(1)).toLowerCase(Locale.ROOT),
                url.group(),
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
