package io.waveplan.platform.access;

import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;

/** The API keys, by their SHA-256. Keys are long and random, so a slow hash would add nothing but delay. */
final class ApiKeys {
    private static final int MIN_LENGTH = 16;

    private final Map<String, Caller> callersByHash = new HashMap<>();

    ApiKeys(Map<String, AccessSettings.ApiKeySettings> keys) {
        keys.forEach((name, key) -> {
            Caller caller = new Caller("key:" + name, key.role(), key.workspaces());
            if (callersByHash.put(hashOf(name, key), caller) != null) {
                throw invalidSetting(name, "is the same key as another. Give each name a key of its own");
            }
        });
    }

    Optional<Caller> authenticate(String key) {
        return Optional.ofNullable(callersByHash.get(DigestUtils.sha256Hex(key)));
    }

    Collection<Caller> callers() {
        return callersByHash.values();
    }

    private static String hashOf(String name, AccessSettings.ApiKeySettings given) {
        String key = StringUtils.stripToNull(given.key());
        String hash = StringUtils.stripToNull(given.sha256());
        if (key != null && hash == null) {
            // Spring leaves a placeholder as it is when nothing fills it, and that text would be the key.
            if (key.length() < MIN_LENGTH || key.contains("${")) {
                throw invalidSetting(
                        name,
                        "has a key that is unset or under " + MIN_LENGTH
                                + " characters. Make one with openssl rand -hex 32");
            }
            return DigestUtils.sha256Hex(key);
        }
        if (key == null && hash != null && hash.matches("\\p{XDigit}{64}")) {
            return hash.toLowerCase(Locale.ROOT);
        }
        throw invalidSetting(name, "needs either a key, or a sha256 of 64 hexadecimal digits");
    }

    private static IllegalArgumentException invalidSetting(String name, String what) {
        return new IllegalArgumentException("waveplan.access.keys." + name + " " + what + ".");
    }
}
