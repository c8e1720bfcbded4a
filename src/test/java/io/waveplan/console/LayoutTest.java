package io.waveplan.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.testing.BrowserTest;
import org.junit.jupiter.api.Test;

class LayoutTest extends BrowserTest {

    @Test
    void aWrongAddressIsAPageForABrowserAndAProblemForAProgram() {
        open("/console/nowhere");
        browser.shows("h1", "Nothing is here");
        browser.wasRefusedWith(404);
        browser.click("Go to the start");
        browser.shows("h1", "Plan a migration");
        assertThat(browser.driver().executeScript("return document.compatMode")).isEqualTo("CSS1Compat");

        assertThat(api.get("/console/nowhere").outcome()).isEqualTo("404 not-found");
    }

    @Test
    void thePolicyStopsInlineStyleAndTheTestsNotice() {
        open("/");
        browser.driver().executeScript("document.body.setAttribute('style', 'color: red')");

        assertThatThrownBy(browser::finish).hasMessageContaining("Content Security Policy");
    }
}
