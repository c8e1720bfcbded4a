package io.waveplan.platform.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.ServiceTest;
import java.io.IOException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With nothing configured, the user's own programs are let in and other sites' pages are not. */
class LoopbackTest extends ServiceTest {
    private static final String SAMPLE = "{'projectPath': 'retail'}";

    @ParameterizedTest
    @ValueSource(strings = {"https://other.example", "null", "http://127.0.0.1:1"})
    void aPageOfAnotherOriginIsRefused(String origin) {
        Answer posted = api.send(api.post(SAMPLE).header("Origin", origin));
        Answer preflight = api.send(api.preflight(origin));

        assertThat(posted.outcome()).isEqualTo("403 origin-not-allowed");
        assertThat(preflight.header("Access-Control-Allow-Origin")).isNull();
    }

    @Test
    void itsOwnPagesAndFollowedLinksAreLetIn() {
        String own = api.request("").build().uri().toString();
        Function<String, Answer> loadedAs =
                kind -> api.send(api.request("/waves").headers("Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", kind));

        assertThat(api.sendAndWait(api.post(SAMPLE).header("Origin", own)).text("status"))
                .isEqualTo("succeeded");
        assertThat(loadedAs.apply("document").status()).isEqualTo(200);
        assertThat(loadedAs.apply("script").status()).isEqualTo(403);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, 200",
        "[::1]:80, 200",
        "other.example, 403",
        "127.0.0.1.other.example, 403",
        "localhost.other.example, 403"
    })
    void onlyALoopbackHostIsAnswered(String host, int status) throws IOException {
        assertThat(api.raw("GET /waves HTTP/1.0\r\nHost: " + host + "\r\n\r\n")).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void anOddPathIsAProblemToo() {
        assertThat(api.get("/waves;a=b").outcome()).isEqualTo("400 malformed-request");
    }
}
