package org.juggle.system.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.juggle.framework.Dashboard;
import org.juggle.framework.Launcher;
import org.juggle.system.support.Rig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** The base of the browser tests: each opens the page of a fresh framework. */
abstract class OnThePage {
    static Browser browser;

    Rig rig;

    @BeforeAll
    static void openBrowser() {
        browser = new Browser();
    }

    @AfterAll
    static void closeBrowser() {
        browser.close();
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    static Launcher serving(Launcher launcher, int port, Path tokenFile) {
        return launcher.withDashboard(new Dashboard(new InetSocketAddress("127.0.0.1", port), tokenFile, List.of()));
    }

    void open(String board) throws Exception {
        rig = new Rig(launcher -> serving(launcher.board(board), 0, null));
        browser.open(rig.framework.dashboard().orElseThrow());
        browser.awaitText("#connection", "Live");
        assertThat(browser.evaluate("location.href"))
                .asString()
                .startsWith("http")
                .doesNotContain("token");
    }

    /** From now on the page polls ten times a second, which spares a test the waiting. */
    static void hurryPolls() {
        browser.run("""
                const wait = setTimeout;
                window.setTimeout = (task, millis) => wait(task, millis === 1000 ? 100 : millis);
                """);
    }
}
