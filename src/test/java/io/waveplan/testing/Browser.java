package io.waveplan.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The machine's Chromium, which all tests share. It resolves no name but localhost, and nothing is downloaded for it. */
public final class Browser {
    private static Browser shared;

    private final ChromeDriver driver;
    private final List<String> errors = new ArrayList<>();

    private Browser(File chromium, File chromedriver) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments(
                        "--headless",
                        "--window-size=1360,900",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
        // Given both programs, Selenium never runs its manager, which downloads and reports.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    /** Skips the test where there is no browser, unless {@code browser.required} is set. */
    public static synchronized Browser get() {
        if (shared == null) {
            shared = new Browser(program("chromium"), program("chromedriver"));
        }
        return shared;
    }

    public ChromeDriver driver() {
        return driver;
    }

    public void open(String address) {
        driver.get(address);
    }

    /** The first element of a CSS selector, once there is one. */
    public WebElement find(String selector) {
        eventually(() -> driver.findElement(By.cssSelector(selector)));
        return driver.findElement(By.cssSelector(selector));
    }

    /** What the elements of a CSS selector show now. */
    public List<String> texts(String selector) {
        List<?> texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => (e.innerText ?? e.textContent).trim())",
                selector);
        return texts.stream().map(String::valueOf).toList();
    }

    /** Clicks the link, button or summary that has these words. */
    public void click(String words) {
        By target = By.xpath("//*[self::a or self::button or self::summary][normalize-space()=\"" + words + "\"]");
        eventually(() -> driver.findElement(target).click());
    }

    /** Replaces the text of the field with this name. */
    public void type(String name, String text) {
        WebElement field = find("[name='" + name + "']");
        field.clear();
        field.sendKeys(text);
    }

    /** Waits until an element of a CSS selector shows the words. */
    public void shows(String selector, String words) {
        eventually(() -> assertThat(texts(selector)).as(selector).anyMatch(text -> text.contains(words), words));
    }

    public void eventually(ThrowingRunnable check) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .atMost(Duration.ofSeconds(30))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(check);
    }

    /** Chromium logs every refusal as an error. This takes one that the test has asked for. */
    public void wasRefusedWith(int status) {
        eventually(() -> assertThat(errors().removeIf(error -> error.contains("responded with a status of " + status)))
                .as("a %d among %s", status, errors)
                .isTrue());
    }

    /** Leaves the page, forgets its cookies, and fails if a script threw, a load failed or the policy was broken. */
    public void finish() {
        driver.get("about:blank");
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        List<String> found = List.copyOf(errors());
        errors.clear();
        assertThat(found).as("errors in the browser's console").isEmpty();
    }

    private List<String> errors() {
        for (LogEntry entry : driver.manage().logs().get(LogType.BROWSER)) {
            if (entry.getLevel().intValue() >= Level.SEVERE.intValue()) {
                errors.add(entry.getMessage());
            }
        }
        return errors;
    }

    private static File program(String name) {
        Optional<File> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst();
        if (Boolean.getBoolean("browser.required")) {
            assertThat(found).as(name + " on the PATH").isPresent();
        }
        if (found.isEmpty()) {
            System.err.println("Skipped a browser test: " + name + " is not on the PATH");
        }
        assumeTrue(found.isPresent(), () -> "Skipped: " + name + " is not on the PATH");
        return found.orElseThrow();
    }
}
