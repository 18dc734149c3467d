package org.juggle.system.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.juggle.system.support.Rig.eventually;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium from the PATH, which can reach nothing but loopback. */
final class Browser implements AutoCloseable {
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    Browser() {
        // It warns that it has no bindings for this version's DevTools, which no test uses.
        SELENIUM_LOG.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-sync",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the PATH; ./juggle test installs it"));
    }

    void open(URI page) {
        driver.get("about:blank");
        errors();
        emulate(1280, "light");
        driver.get(page.toString());
    }

    void emulate(int width, String colours) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    Object run(String statements) {
        return driver.executeScript(statements);
    }

    /** Waits until no button rests after its last press. */
    void awaitButtons() throws Exception {
        eventually(() -> driver.findElements(By.cssSelector("[aria-disabled]")).isEmpty());
    }

    /** By the keyboard, as the page takes two quick clicks in one place for a double click. */
    void press(String selector) throws Exception {
        awaitButtons();
        find(selector).sendKeys(Keys.ENTER);
    }

    /** Waits until the element is visible and shows this. */
    void awaitText(String selector, String text) throws Exception {
        try {
            eventually(() -> find(selector).getText().contains(text));
        } catch (AssertionError e) {
            assertThat(find(selector).getText())
                    .as("%s, after %s", selector, errors())
                    .contains(text);
        }
    }

    /** What the console has complained of since the last time. */
    List<String> errors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Of the whole page, into target/screenshots. */
    void screenshot(String name) throws IOException {
        Map<String, Object> whole = Map.of(
                "x",
                0,
                "y",
                0,
                "scale",
                1,
                "width",
                evaluate("innerWidth"),
                "height",
                evaluate("document.documentElement.scrollHeight"));
        Object png = driver.executeCdpCommand(
                        "Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", whole))
                .get("data");
        Files.write(
                Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
                Base64.getDecoder().decode((String) png));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
