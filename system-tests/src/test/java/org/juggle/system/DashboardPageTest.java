package org.juggle.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.juggle.system.Rig.eventually;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.juggle.framework.Dashboard;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.EncryptionService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.osgi.framework.Bundle;

class DashboardPageTest {
    private static final String MARKUP = "<img><b>mail";
    private static Browser browser;

    private Rig rig;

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

    private static Launcher serving(Launcher launcher, int port, Path tokenFile) {
        return launcher.withDashboard(new Dashboard(new InetSocketAddress("127.0.0.1", port), tokenFile, List.of()));
    }

    private void open(String board) throws Exception {
        rig = new Rig(launcher -> serving(launcher.board(board), 0, null));
        browser.open(rig.framework.dashboard().orElseThrow());
        browser.awaitText("#connection", "Live");
    }

    @Test
    void theKeyboardAloneJugglesEvictsAndReleases() throws Exception {
        open("virtual-single");
        for (int tab = 0; tab < 20 && !browser.focused().getAccessibleName().equals("Juggle add"); tab++) {
            browser.focused().sendKeys(Keys.TAB);
        }
        browser.focused().sendKeys(Keys.ENTER);
        eventually(() -> browser.focused().getAccessibleName().equals("Release add"));
        browser.awaitText("#slots", "add");

        browser.find("[aria-label='Juggle mul']").sendKeys(Keys.ENTER);
        browser.awaitText("#notice-text", "Refused: ");
        assertThat(browser.find("#notice-text").getText()).contains("mul", "add");
        assertThat(browser.focused().getText()).isEqualTo("Evict add");
        browser.focused().sendKeys(Keys.ENTER);
        eventually(() -> browser.focused().getAccessibleName().equals("Release mul"));
        browser.awaitText("#slots", "mul");
        browser.focused().sendKeys(Keys.SPACE);
        browser.awaitText("#slots", "free");
        assertThat(rig.floor()).isEmpty();
    }

    @Test
    void showsWhatTheControllerDoesInBothThemesAndAtAPhonesWidth() throws Exception {
        open("virtual");
        browser.awaitText("#no-calls", "Waiting for calls");
        browser.awaitText("#no-decisions", "only when you say so");
        browser.screenshot("idle");
        Bundle mail = rig.install(new TestBundle(MARKUP));
        EncryptionService cipher = rig.service(EncryptionService.class, "tdes", mail);
        cipher.loadKey(new byte[24]);
        rig.inBackground(() -> {
            while (true) {
                cipher.encrypt(ByteBuffer.allocate(16_384), 16_384);
                Thread.sleep(50);
            }
        });
        browser.awaitText("#throughput .u-legend", "B/s");

        browser.find("#focus option[value='" + mail.getBundleId() + "']").click();
        browser.find("#controller option[value=foreground]").click();
        browser.awaitText("#decisions", MARKUP + " uses it and has the focus");
        assertThat(browser.evaluate("document.querySelectorAll('main img, main b').length"))
                .isEqualTo(0L);
        browser.awaitText("#slots", "\u00d7 modelled");
        browser.find("#fault option[value=dma-error]").click();
        browser.find("#inject").click();
        browser.awaitText("#events", "after a fault");
        assertThat(browser.find("#lanes .mark").isDisplayed()).isTrue();
        browser.awaitText("#services", "1 fault, 1 fallback");
        browser.focused().sendKeys(Keys.ESCAPE);

        browser.screenshot("light");
        String light = browser.find("body").getCssValue("background-color");
        browser.emulate(360, "dark");
        eventually(() -> !browser.find("body").getCssValue("background-color").equals(light));
        browser.screenshot("dark-phone");
        assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        browser.find("#theme").click();
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo(light);
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void reconnectsAfterARestartAndAsksForTheToken(@TempDir Path folder) throws Exception {
        open("virtual");
        int port = rig.framework.dashboard().orElseThrow().getPort();
        rig.close();
        browser.awaitText("#connection", "Reconnecting");
        Path token = Files.writeString(folder.resolve("token"), "0123456789abcdef");
        rig = new Rig(launcher -> serving(launcher.board("virtual-single").withoutCoModules(), port, token));

        browser.awaitText("#sign-in", "needs its token");
        browser.focused().sendKeys("wrong", Keys.ENTER);
        browser.awaitText("#sign-in", "That token is wrong");
        browser.focused().sendKeys("0123456789abcdef", Keys.ENTER);
        browser.awaitText("#board", "virtual-single");
        browser.awaitText("#no-services", "No accelerated service is installed");
        browser.screenshot("empty");
    }
}
