package io.waveplan.platform.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpServer;
import io.waveplan.testing.Plans;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

/** An OIDC issuer on loopback: its discovery document, its public key, and tokens with any claims. */
final class MockIssuer implements AutoCloseable {
    static final String AUDIENCE = "waveplan";

    private final RSAKey key;
    private final HttpServer server;

    MockIssuer() throws IOException, JOSEException {
        key = new RSAKeyGenerator(2048).keyID("only").generate();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        serve(
                "/.well-known/openid-configuration",
                Plans.json("{'issuer': '%s', 'jwks_uri': '%<s/keys'}".formatted(address())));
        serve("/keys", new JWKSet(key.toPublicJWK()));
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** A valid token, but for what the given claims replace. */
    String token(String claims) throws JOSEException {
        ObjectNode payload = Plans.JSON
                .createObjectNode()
                .put("iss", address())
                .put("aud", AUDIENCE)
                .put("sub", "portal")
                .put("exp", Instant.now().plusSeconds(3600).getEpochSecond())
                .setAll((ObjectNode) Plans.json("{" + claims + "}"));
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .keyID(key.getKeyID())
                        .type(new JOSEObjectType("at+jwt"))
                        .build(),
                new Payload(payload.toString()));
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(String path, Object json) {
        byte[] body = json.toString().getBytes(UTF_8);
        server.createContext(path, exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
    }
}
