package io.waveplan.platform.access;

import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.security.oauth2.server.resource.autoconfigure.OAuth2ResourceServerProperties;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.stereotype.Component;

/** Finds the caller that an API key or an OIDC token belongs to. */
@Component
final class Authenticator {

    private static final Logger LOG = LoggerFactory.getLogger(Authenticator.class);

    private static final String KEY_HEADER = "X-API-Key";
    private static final String BEARER = "Bearer ";
    private static final Caller LOCAL_USER = Caller.adminOfAll("local");

    private final boolean open;
    private final ApiKeys keys;
    private final @Nullable OidcTokenVerifier tokenVerifier;

    Authenticator(
            AccessSettings settings,
            ServerProperties server,
            Optional<JwtDecoder> decoder,
            OAuth2ResourceServerProperties oidc,
            GeneratedAdminKey generatedKey,
            Environment environment) {
        AccessSettings.refuseUnknown(environment);
        boolean configured = !settings.keys().isEmpty() || decoder.isPresent();
        InetAddress address = server.getAddress();
        this.open = !configured && !settings.required() && address != null && address.isLoopbackAddress();
        this.keys = open || configured ? new ApiKeys(settings.keys()) : generatedKey.findOrGenerate();
        this.tokenVerifier = decoder.map(found -> new OidcTokenVerifier(found, oidc, settings))
                .orElse(null);
        if (open) {
            LOG.info("No key is configured, so any program on this machine is let in as an admin");
        }
        keys.callers()
                .forEach(caller -> LOG.info(
                        "{} is {} of {}",
                        caller.name(),
                        caller.role(),
                        caller.seesAll() ? "all workspaces" : caller.workspaces()));
    }

    /** Whether whoever is on this machine is let in without a key. */
    boolean isOpen() {
        return open;
    }

    /** The workspaces that callers are known to have. A token that names none has the default one. */
    Stream<String> knownWorkspaces() {
        return Stream.concat(
                keys.callers().stream().flatMap(caller -> caller.workspaces().stream()),
                tokenVerifier == null ? Stream.empty() : Stream.of(Caller.DEFAULT_WORKSPACE));
    }

    /** Spring's own reader of tokens takes only the characters of RFC 6750, where an operator's key may have any. */
    Optional<Caller> authenticate(HttpServletRequest request) {
        if (open) {
            // A separate management port listens on every interface, whatever server.address says.
            return Optional.of(LOCAL_USER).filter(user -> LoopbackOnlyFilter.isLoopback(request.getRemoteAddr()));
        }
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        return Strings.CI.startsWith(authorization, BEARER)
                ? authenticate(authorization.substring(BEARER.length()).strip())
                : Optional.ofNullable(request.getHeader(KEY_HEADER)).flatMap(keys::authenticate);
    }

    /** The holder of a key or a token. */
    Optional<Caller> authenticate(String secret) {
        return keys.authenticate(secret)
                .or(() -> tokenVerifier == null ? Optional.empty() : tokenVerifier.authenticate(secret));
    }
}
