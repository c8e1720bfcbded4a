package io.waveplan.platform.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.platform.http.ApiException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.http.ResponseCookie;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.crypto.keygen.KeyGenerators;
import org.springframework.stereotype.Component;
import org.springframework.web.util.WebUtils;

/**
 * Who is signed in to the console. The cookie is a random ticket. The database, which replicas share, has the ticket's
 * hash and the API key or token encrypted with the ticket, so neither alone gives the key away. The key is checked anew
 * on each request, so one that is withdrawn or has expired ends its sign-ins.
 */
@Component
public final class ConsoleSessions {
    private static final String COOKIE = "waveplan-console";
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final int TICKET_BYTES = 32;
    private static final Pattern TICKET = Pattern.compile("[0-9a-f]{64}");

    private final JdbcClient jdbc;
    private final Authenticator authenticator;
    private final Clock clock;

    ConsoleSessions(JdbcClient jdbc, Authenticator authenticator, Clock clock) {
        this.jdbc = jdbc;
        this.authenticator = authenticator;
        this.clock = clock;
    }

    public boolean isSignInRequired() {
        return !authenticator.isOpen();
    }

    /** Signs the holder of a key or token in, and gives the cookie to set. */
    public ResponseCookie signIn(String secret, HttpServletRequest request) {
        Caller caller = authenticator
                .authenticate(secret)
                .orElseThrow(() -> ApiException.ofField(
                        AccessProblem.UNKNOWN_KEY,
                        "key",
                        "This is no valid key or token. Check that all of it was copied."));
        if (caller.role() == null) {
            throw ApiException.ofField(
                    AccessProblem.NO_ROLE, "key", "This token grants no role. Ask the operator for one.");
        }
        deleteSession(request);

        String ticket = HexFormat.of()
                .formatHex(KeyGenerators.secureRandom(TICKET_BYTES).generateKey());
        long now = clock.millis();
        jdbc.sql("delete from sign_ins where ends_at <= ?").param(now).update();
        jdbc.sql("insert into sign_ins (sha256, secret, ends_at) values (?, ?, ?)")
                .params(
                        DigestUtils.sha256Hex(ticket),
                        crypt(Cipher.ENCRYPT_MODE, ticket, secret.getBytes(UTF_8)),
                        now + LIFETIME.toMillis())
                .update();
        return cookie(ticket, request).build();
    }

    /** Signs out, and gives the cookie that removes the browser's. */
    public ResponseCookie signOut(HttpServletRequest request) {
        deleteSession(request);
        return cookie("", request).maxAge(0).build();
    }

    /** The cookie counts only at the console's addresses, so that it opens no call of the API. */
    Optional<Caller> authenticate(HttpServletRequest request) {
        return ConsolePaths.isConsoleRequest(request) ? ticketOf(request).flatMap(this::holderOf) : Optional.empty();
    }

    private Optional<Caller> holderOf(String ticket) {
        return jdbc.sql("select secret from sign_ins where sha256 = ? and ends_at > ?")
                .params(DigestUtils.sha256Hex(ticket), clock.millis())
                .query((row, number) -> new String(crypt(Cipher.DECRYPT_MODE, ticket, row.getBytes(1)), UTF_8))
                .optional()
                .flatMap(authenticator::authenticate);
    }

    private void deleteSession(HttpServletRequest request) {
        ticketOf(request)
                .ifPresent(ticket -> jdbc.sql("delete from sign_ins where sha256 = ?")
                        .param(DigestUtils.sha256Hex(ticket))
                        .update());
    }

    private static Optional<String> ticketOf(HttpServletRequest request) {
        return Optional.ofNullable(WebUtils.getCookie(request, COOKIE))
                .map(Cookie::getValue)
                .filter(TICKET.asMatchPredicate());
    }

    /** Lax, so that a link in a mail opens its page. {@link ConsoleSecurityFilter} stops what Lax lets through. */
    private static ResponseCookie.ResponseCookieBuilder cookie(String ticket, HttpServletRequest request) {
        return ResponseCookie.from(COOKIE, ticket)
                .path("/")
                .httpOnly(true)
                .secure(request.isSecure())
                .sameSite("Lax");
    }

    /** A ticket encrypts one text only, so the nonce can be constant. */
    private static byte[] crypt(int mode, String ticket, byte[] text) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    mode,
                    new SecretKeySpec(HexFormat.of().parseHex(ticket), "AES"),
                    new GCMParameterSpec(128, new byte[12]));
            return cipher.doFinal(text);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A stored sign-in is damaged", e);
        }
    }
}
