package io.waveplan.testing;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.boot.test.web.server.LocalServerPort;

/** The base of tests that use the console in Chromium. Any error in the browser's console fails them. */
public abstract class BrowserTest extends ServiceTest {
    protected Browser browser;

    @LocalServerPort
    private int port;

    @BeforeEach
    void startBrowser() {
        browser = Browser.get();
    }

    @AfterEach
    void checkBrowser() {
        if (browser != null) {
            browser.finish();
        }
    }

    /** Opens a page of the shared service. */
    protected void open(String path) {
        browser.open("http://localhost:" + port + path);
    }
}
