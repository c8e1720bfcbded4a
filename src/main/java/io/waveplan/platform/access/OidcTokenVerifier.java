package io.waveplan.platform.access;

import io.waveplan.platform.http.ApiException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.security.oauth2.server.resource.autoconfigure.OAuth2ResourceServerProperties;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderInitializationException;
import org.springframework.security.oauth2.jwt.JwtException;

/** OIDC bearer tokens. Spring checks signature, issuer, audience and time; the claims give role and workspaces. */
final class OidcTokenVerifier {
    private static final Logger LOG = LoggerFactory.getLogger(OidcTokenVerifier.class);

    private final JwtDecoder decoder;
    private final AccessSettings settings;

    OidcTokenVerifier(JwtDecoder decoder, OAuth2ResourceServerProperties oidc, AccessSettings settings) {
        if (oidc.getJwt().getAudiences().isEmpty()) {
            throw new IllegalArgumentException("Set spring.security.oauth2.resourceserver.jwt.audiences."
                    + " Without it, a token that the issuer made for any other service would be let in.");
        }
        this.decoder = decoder;
        this.settings = settings;
    }

    Optional<Caller> authenticate(String token) {
        Jwt jwt;
        try {
            jwt = decoder.decode(token);
        } catch (BadJwtException e) {
            return Optional.empty();
        } catch (JwtException | JwtDecoderInitializationException e) {
            LOG.warn("The token issuer can't be asked: {}", ExceptionUtils.getRootCauseMessage(e));
            throw ApiException.of(
                    AccessProblem.ISSUER_UNAVAILABLE,
                    "The token can't be checked, as its issuer doesn't answer. Try again.");
        }
        Role role = claimValues(jwt, settings.rolesClaim()).stream()
                .flatMap(word -> Role.named(word).stream())
                .max(Comparator.naturalOrder())
                .orElse(null);
        return Optional.of(new Caller("token:" + jwt.getSubject(), role, claimValues(jwt, settings.workspacesClaim())));
    }

    /** A claim's list or single value. A name that is a URL has dots of its own, so the whole name is tried first. */
    private static Set<String> claimValues(Jwt jwt, String claim) {
        Object value = jwt.getClaims();
        for (String step : jwt.hasClaim(claim) ? List.of(claim) : List.of(claim.split("\\.", -1))) {
            value = value instanceof Map<?, ?> nested ? nested.get(step) : null;
        }
        Stream<?> values = value instanceof Collection<?> list ? list.stream() : Stream.ofNullable(value);
        return values.map(String::valueOf).collect(Collectors.toSet());
    }
}
