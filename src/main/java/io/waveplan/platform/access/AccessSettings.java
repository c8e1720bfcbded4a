package io.waveplan.platform.access;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/**
 * Who may call.
 *
 * @param required whether a key or token is needed even on loopback with none configured
 * @param allowedOrigins the sites whose pages may call from a browser
 * @param rolesClaim a token's claim that lists roles; dots lead into a nested one
 */
@ConfigurationProperties(AccessSettings.PREFIX)
record AccessSettings(
        boolean required,
        @DefaultValue Map<String, ApiKeySettings> keys,
        @DefaultValue List<String> allowedOrigins,
        String rolesClaim,
        String workspacesClaim) {

    static final String PREFIX = "waveplan.access";
    private static final Pattern KNOWN = Pattern.compile("(?i)required|(?:roles|workspaces)[-_.]?claim"
            + "|allowed[-_.]?origins(?:\\.\\d+)?|keys\\..+\\.(?:key|sha256|role|workspaces(?:\\.\\d+)?)");

    /** An API key, given as itself or as its hash. {@link ApiKeys} checks it, as a failed binding prints the value. */
    record ApiKeySettings(
            @Nullable String key,
            @Nullable String sha256,
            @DefaultValue("viewer") Role role,
            @DefaultValue Set<String> workspaces) {
        @Override
        public String toString() {
            return "a key of the role " + role;
        }
    }

    /**
     * Refuses an access setting that doesn't exist: passed over, it could leave the service open, or give a key every
     * workspace. Spring's own check would print the value, which may be a key, and skips environment variables.
     */
    static void refuseUnknown(Environment environment) {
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
