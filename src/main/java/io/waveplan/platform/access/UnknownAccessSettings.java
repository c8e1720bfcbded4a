package io.waveplan.platform.access;

import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Refuses an access setting that doesn't exist: passed over, it could leave the service open, or give a key every
 * workspace. Spring's own check would print the value, which may be a key, and skips environment variables.
 */
final class UnknownAccessSettings {
    private static final String PREFIX = "waveplan.access";
    private static final Pattern KNOWN = Pattern.compile("(?i)required|(?:roles|workspaces)[-_.]?claim"
            + "|allowed[-_.]?origins(?:\\.\\d+)?|keys\\..+\\.(?:key|sha256|role|workspaces(?:\\.\\d+)?)");

    private UnknownAccessSettings() {}

    static void refuse(Environment environment) {
        Binder.get(environment)
                .bind(PREFIX, Bindable.mapOf(String.class, String.class))
                .ifBound(settings -> settings.keySet().forEach(name -> {
                    if (!KNOWN.matcher(name).matches()) {
                        throw new IllegalArgumentException(
                                PREFIX + "." + name + " is not a setting. There are required,"
                                        + " allowed-origins, roles-claim, workspaces-claim, and keys.<name> with key, sha256,"
                                        + " role and workspaces.");
                    }
                }));
    }
}
