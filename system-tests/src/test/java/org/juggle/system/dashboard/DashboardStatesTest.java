package org.juggle.system.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Rig.eventually;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.juggle.controller.JuggleRequest;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Terms;
import org.juggle.fixtures.impl.IdentifiedDriver;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.fixtures.impl.TermsDriver;
import org.juggle.framework.files.Leftovers;
import org.juggle.services.math.MulService;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;

/** What is so is on the page, and nothing else is. */
class DashboardStatesTest extends OnThePage {
    @Test
    void aServicesRegionsAreShownAndTheirNumberIsSet() throws Exception {
        open("virtual");
        hurryPolls();
        rig.juggler().juggle(JuggleRequest.of("tdes").forCallsFrom(64));
        rig.juggler().juggle(JuggleRequest.of("mul").into("r3"));
        browser.awaitText("#services", "FPGA r0");

        browser.find("[aria-label='Regions of tdes'] option[value='3']").click();
        browser.awaitText("#services", "FPGA r0, r1, r2");
        assertThat(browser.find("#slots").getText().split("tdes", -1)).hasSize(4);
        assertThat(rig.status("tdes").smallestCall()).isEqualTo(64);
        browser.screenshot("regions");

        browser.find("[aria-label='Regions of tdes'] option[value='4']").click();
        browser.awaitText("#notice-text", "no room for tdes in more than 3 regions");
        eventually(
                () -> "3".equals(browser.find("[aria-label='Regions of tdes']").getDomProperty("value")));
    }

    @Test
    void everyBrokenBundleIsListedWithItsCauseUntilItGoes(@TempDir Path folder) throws Exception {
        open("virtual");
        hurryPolls();
        byte[] jar = TestBundle.adder("live", "add_r0.bit").bytes();
        Files.write(folder.resolve("live.jar"), jar);
        Files.write(
                folder.resolve("copy.jar"),
                TestBundle.adder("twin", "add_r0.bit").bytes());
        Files.copy(folder.resolve("copy.jar"), folder.resolve("twin.jar"));
        Files.createFile(folder.resolve("empty.jar"));
        Files.writeString(folder.resolve("<b>page.jar"), "<html>Not found</html>");
        byte[] holed = jar.clone();
        Arrays.fill(holed, jar.length / 2, jar.length / 2 + 100, (byte) 0);
        Files.write(folder.resolve("holed.jar"), holed);
        Files.write(
                folder.resolve("bare.jar"),
                TestBundle.adder("bare", "add_r0.bit")
                        .without(TestBundle.DESCRIPTOR)
                        .bytes());
        TestBundle cut = TestBundle.adder("cut", "add_r0.bit", "add_r1.bit", "add_r3.bit");
        List.of("add_r0.bit", "add_r1.bit", "add_r3.bit")
                .forEach(file -> cut.file(file, Arrays.copyOf(TestBundle.resource(file), 9000)));
        Files.write(folder.resolve("cut.jar"), cut.bytes());
        rig.framework.deploy(folder);
        Files.write(folder.resolve("live.jar"), Arrays.copyOf(jar, 500));

        for (String problem : List.of(
                "live.jar is not a whole jar yet: it is cut short after 500 bytes; the version before it stays",
                "twin.jar is not installed while copy.jar holds the same bundle",
                "empty.jar is not a whole jar yet: it is empty",
                "<b>page.jar is no jar",
                "holed.jar is damaged in add_r0.bit",
                "bundle bare, OSGI-INF/co-module.xml: the descriptor is missing",
                "bundle cut, add_r0.bit: the file is cut short",
                "(likewise add_r1.bit, add_r3.bit)")) {
            browser.awaitText("#problems", problem);
        }
        browser.press("[aria-label='Juggle cut']");
        browser.awaitText("#notice-text", "no usable bitstream");
        assertThat(browser.find("#notice-text").getText()).containsOnlyOnce("cut short");
        browser.screenshot("problems");

        browser.find("#charted option[value$='/cut']").click();
        browser.awaitText("#no-calls", "Waiting for calls of cut");
        for (String name : List.of("copy", "empty", "<b>page", "holed", "bare", "cut", "live")) {
            Files.delete(folder.resolve(name + ".jar"));
        }
        eventually(() -> !browser.find("#problems").isDisplayed());
        browser.awaitText("#services", "twin");
        assertThat(browser.find("#no-calls").getText()).isEqualTo("Waiting for calls.");
    }

    @Test
    void theTimelineKeepsFaultsAndTrueBeginningsWhenTheHistoryOverflows() throws Exception {
        open("virtual");
        hurryPolls();
        browser.find("#span option[value='600']").click();
        rig.juggler().injectFault("crc-error", null, 0);
        assertThatThrownBy(() -> rig.juggler().juggle("add")).hasMessageContaining("CRC");
        rig.juggler().juggle(JuggleRequest.of("mul").into("r1"));
        browser.awaitText("#slots", "mul");
        // Both are read in one go, as the timeline moves on.
        String gap = """
                const left = (selector) => parseFloat(document.querySelector(selector).style.left);
                return (6000 * (left(".stay[title=mul]") - left("#lanes .mark"))).toFixed(0);
                """;
        double millisBefore = Double.parseDouble((String) browser.run(gap));

        Bundle restless = rig.install(TestBundle.adder("restless", "add_r0.bit"));
        for (int restart = 0; restart < 130; restart++) {
            restless.stop();
            restless.start();
        }
        rig.juggler().juggle(JuggleRequest.of("add").into("r2"));
        browser.awaitText("#slots", "add");

        browser.awaitText("#forgotten", "Only the latest events are kept");
        assertThat(Double.parseDouble((String) browser.run(gap)))
                .as("the milliseconds from the mark to the stay")
                .isBetween(millisBefore - 3, millisBefore + 3);
    }

    @Test
    void showsProbationABitstreamThatIsKeptOutOtherProcessesAndWhatHoldsTheFocusUp() throws Exception {
        open("virtual");
        hurryPolls();
        rig.install(TestBundle.terms());
        Bundle process = rig.install(new TestBundle("process.backup"));
        Terms terms = rig.service(Terms.class, "terms", process);
        rig.juggler().juggle(JuggleRequest.of("terms").into("r0"));
        for (int value = 0; value < 100; value++) {
            terms.sum(value);
        }
        browser.awaitText("#services", "on probation, 2% done");
        browser.awaitText("#slots", "on probation");
        browser.awaitText("#services", "called by backup (another process)");

        terms.sum(TermsDriver.RARE);
        browser.awaitText("#services", "kept out of hardware until its bitstream is replaced, as ");
        rig.juggler().juggle(JuggleRequest.of("aes").into("r01"));
        browser.press("[aria-label='Juggle terms']");
        browser.awaitText("#notice-text", "kept out");
        assertThat(browser.find("#remedies").getText()).isEmpty();

        rig.framework.focus().moveTo(process);
        rig.juggler().useController("foreground", Map.of("settleMillis", "0", "idleMillis", "600000"));
        browser.awaitText("#decisions", "terms stays in Java, as it has a bitstream that is kept out.");
        rig.service(MulService.class, "mul").mul(2, 3);
        browser.awaitText("#decisions", "it is busy and terms, which the focus uses, has a bitstream that is kept out");
        browser.screenshot("kept-out");
    }

    @Test
    void saysWhenAFaultsHoldOrAPinKeepsTheFocusInJava() throws Exception {
        open("virtual");
        hurryPolls();
        rig.install(TestBundle.coModule(
                "mixup", BiasedAdder.class, ProbedAdder.class, IdentifiedDriver.class, "", "mul_r0.bit"));
        rig.install(TestBundle.adder("blocked", "add_r3.bit"));
        // The hold doubles with each fault, to two minutes.
        for (int fault = 0; fault < 9; fault++) {
            assertThatThrownBy(
                            () -> rig.juggler().juggle(JuggleRequest.of("mixup").overridingHold()))
                    .hasMessageContaining("identify step");
        }
        rig.juggler().juggle(JuggleRequest.of("mul").into("r3"));
        Bundle mail = rig.install(new TestBundle("mail"));
        rig.service(BiasedAdder.class, "mixup", mail);
        rig.service(BiasedAdder.class, "blocked", mail);
        rig.framework.focus().moveTo(mail);

        browser.find("#controller option[value=foreground]").click();

        browser.awaitText("#decisions", "mixup stays in Java, as it is held back after a fault.");
        browser.awaitText("#decisions", "blocked stays in Java, as mul is pinned where it would fit.");
    }

    @Test
    void aBundleThatIsDeployedAfterTheTemporaryFolderWasCleanedAppears(@TempDir Path folder) throws Exception {
        open("virtual");
        hurryPolls();
        rig.framework.deploy(folder);
        Leftovers.deleteTree(
                Path.of(rig.context.getProperty(Constants.FRAMEWORK_STORAGE)).getParent());

        Files.write(
                folder.resolve("late.jar"),
                TestBundle.adder("latecomer", "add_r0.bit").bytes());

        browser.awaitText("#services", "latecomer");
        assertThat(browser.find("#problems").isDisplayed()).isFalse();
    }
}
