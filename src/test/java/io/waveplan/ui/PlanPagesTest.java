package io.waveplan.ui;

import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.ServiceTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no browser. */
class PlanPagesTest extends ServiceTest {
    private String id;

    @BeforeEach
    void plan() {
        id = api.sendAndWait(api.post(estate().table("t").view("v").needs("t").form()))
                .text("id");
    }

    @ParameterizedTest
    @CsvSource({
        "/waves/0, 404 wave-not-found",
        "/waves/3, 404 wave-not-found",
        "/waves/x, 400 invalid-option",
        "/cycles/1, 404 cycle-not-found",
        "/object?id=nothing, 404 object-not-found",
        "/objects?finding=odd, 400 invalid-option",
        "/objects?type=odd, 400 invalid-option",
        "/compare?against=nothing, 404 run-not-found"
    })
    void aBadAddressNamesItsFault(String page, String outcome) {
        assertThat(api.get("/console/plans/" + id + page).outcome()).isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({
        "/objects?page=2147483647, 2 objects",
        "/waves?page=-1, 2 waves",
        "/object?id=v&needs=2147483647, Why it is in wave 2",
        "/objects?name=zebra, No object matches",
        "/cycles, No cycles",
        "/blockers, No blockers"
    })
    void aPageWithNothingToListStillSaysSomething(String page, String words) {
        assertThat(new String(api.get("/console/plans/" + id + page).body(), UTF_8))
                .contains(words, "</html>");
    }

    @Test
    void theFilesAreThoseOfTheApi() {
        String home = "/console/plans/" + id;

        assertThat(api.get(home + "/plan.json").body())
                .isEqualTo(api.get("/waves/" + id).body());
        for (String format : List.of("csv", "html")) {
            Api.Answer file = api.get(home + "/export?format=" + format);
            assertThat(file.header("Content-Disposition"))
                    .startsWith("attachment")
                    .contains("." + format);
            assertThat(file.body())
                    .isEqualTo(
                            api.get("/waves/" + id + "/export?format=" + format).body());
        }
    }
}
