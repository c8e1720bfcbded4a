package io.waveplan.database;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One configured connection. Its URL and password are secrets, so its text form gives only its name.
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

    private static final Pattern JDBC_URL = Pattern.compile("(?is)jdbc:([\\w-]+):.*");

    /** The word after {@code jdbc:}, in small letters; empty if this is no JDBC URL. */
    public static Optional<String> subprotocolOf(String url) {
        Matcher parts = JDBC_URL.matcher(url);
        return parts.matches() ? Optional.of(parts.group(1).toLowerCase(Locale.ROOT)) : Optional.empty();
    }

    public DatabaseType type() {
        return DatabaseTypes.forDialect(dialect);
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
}
