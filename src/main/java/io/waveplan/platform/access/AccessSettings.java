package io.waveplan.platform.access;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may call.
 *
 * @param required whether a key or token is needed even on loopback with none configured
 * @param allowedOrigins the sites whose pages may call from a browser
 * @param rolesClaim a token's claim that lists roles; dots lead into a nested one
 */
@ConfigurationProperties("waveplan.access")
record AccessSettings(
        boolean required,
        @DefaultValue Map<String, ApiKeySettings> keys,
        @DefaultValue List<String> allowedOrigins,
        String rolesClaim,
        String workspacesClaim) {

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
}
