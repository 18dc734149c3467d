package org.juggle.system.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Rig.eventually;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.osgi.framework.Bundle;

class DashboardPageTest extends OnThePage {
    private static final String MARKUP = "<img><b>mail";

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
        browser.awaitButtons();
        browser.focused().sendKeys(Keys.ENTER);
        eventually(() -> browser.focused().getAccessibleName().equals("Release mul"));
        browser.awaitText("#slots", "mul");
        browser.awaitButtons();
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

    private String controller() {
        return rig.juggler().snapshot().controller().name();
    }

    @Test
    void aDoubleClickOrAPassingKeyChangesNothingMore() throws Exception {
        open("virtual");
        rig.juggler().juggle("add");
        browser.awaitText("#services", "Release");
        browser.evaluate("new Promise((done) => { const button = document.querySelector(`[aria-label='Release add']`);"
                + " button.click(); setTimeout(() => done(button.click()), 200); })");
        browser.awaitText("#events", "add left r0");

        browser.find("#controller").sendKeys(Keys.ARROW_UP);
        rig.juggler().juggle("mul");
        browser.awaitText("#slots", "mul");
        assertThat(controller()).isEqualTo("manual");
        assertThat(rig.status("add").juggles()).isEqualTo(1);
        browser.focused().sendKeys(Keys.ARROW_UP, Keys.ENTER);
        eventually(() -> controller().equals("adaptive"));
    }

    @Test
    void aRefusalOffersOnlyTheSetsThatMakeRoom() throws Exception {
        open("virtual");
        for (String service : List.of("add", "mul", "des", "tdes")) {
            rig.juggler().juggle(service);
        }
        browser.find("[aria-label='Juggle aes']").click();
        browser.awaitText("#remedies", "Evict");
        assertThat(browser.evaluate("[...document.querySelectorAll('#remedies button')].map((b) => b.textContent)"))
                .isEqualTo(List.of("Evict add and mul", "Evict des and tdes"));
        browser.awaitButtons();
        browser.focused().sendKeys(Keys.ENTER);
        browser.awaitText("#slots", "aes");
        assertThat(rig.floor().values()).containsExactlyInAnyOrder("aes", "des", "tdes");

        rig.install(TestBundle.adder("broken", "add_r0.bit").file("add_r0.bit", "no bitstream"));
        browser.awaitText("#services", "broken");
        browser.find("[aria-label='Juggle broken']").sendKeys(Keys.ENTER);
        browser.awaitText("#notice-text", "no usable bitstream");
        assertThat(browser.find("#remedies").getText()).isEmpty();
        assertThat(browser.evaluate("[...document.querySelectorAll('#service-table')]"
                        + ".some((table) => table.scrollHeight > table.clientHeight + 1)"))
                .isEqualTo(false);
        browser.emulate(320, "light");
        browser.screenshot("narrow");
    }

    @Test
    void armedFaultsComeFromTheServerAndRefusalsPushNoEventOut() throws Exception {
        open("virtual");
        browser.find("#fault option[value=crc-error]").click();
        browser.awaitText("#fault-effect", "frame data flips");
        assertThat(browser.find("#fault-region").isEnabled()).isFalse();
        assertThatThrownBy(() -> rig.juggler().injectFault("crc-error", "r0", 0))
                .hasMessageContaining("name no region");
        browser.find("#inject").click();
        rig.juggler().injectFault("hung-core", "r3", 0);
        browser.awaitText("#armed", "hung-core will strike once in r3");
        browser.awaitText("#armed", "crc-error will strike once");

        assertThatThrownBy(() -> rig.juggler().juggle("add")).hasMessageContaining("CRC");
        for (int refusal = 0; refusal < 300; refusal++) {
            assertThatThrownBy(() -> rig.juggler().juggle("add", "add")).hasMessageContaining("evict itself");
        }
        Bundle twin = rig.install(TestBundle.adder("add", "add_r0.bit"));
        String key = twin.getBundleId() + "/add";
        rig.juggler().juggle(key);

        browser.awaitText("#slots", key);
        browser.awaitText("#events", key + " went to r0");
        assertThat(browser.find("#events").getDomProperty("textContent")).contains("failed to go to r0");
        assertThat(browser.find("#placed-note").getText()).contains("1 failed juggle");
        assertThat(browser.find("#armed").getText()).doesNotContain("crc-error");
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
        browser.evaluate("document.activeElement.value = 'x'.repeat(100000)");
        browser.focused().sendKeys("wrong", Keys.ENTER);
        browser.awaitText("#sign-in", "That token is wrong");
        browser.focused().sendKeys("0123456789abcdef", Keys.ENTER);
        browser.awaitText("#board", "virtual-single");
        browser.awaitText("#no-services", "No accelerated service is installed");
        assertThat(browser.focused().getTagName()).isEqualTo("main");
        browser.awaitText("#no-calls", "There is no service to chart");
        browser.screenshot("empty");
    }
}
