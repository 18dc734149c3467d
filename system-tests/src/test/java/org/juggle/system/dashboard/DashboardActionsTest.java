package org.juggle.system.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.juggle.system.support.Rig.eventually;

import java.util.List;
import org.juggle.services.math.MulService;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** An action does what was meant, once, and the page says what became of it. */
class DashboardActionsTest extends OnThePage {
    /** Notes each action in {@code sent}. Requests fail while {@code down}, and actions wait for {@code gate}. */
    private void openWithTappedNetwork(String board) throws Exception {
        open(board);
        hurryPolls();
        browser.run("""
                const real = fetch;
                window.sent = [];
                window.fetch = async (address, options) => {
                  if (options.body) {
                    sent.push(address);
                    await window.gate;
                  }
                  return window.down ? Promise.reject(new TypeError("down")) : real(address, options);
                };
                window.doubleTap = (first, second) => {
                  const { x, y } = document.querySelector(first).getBoundingClientRect();
                  const taps = [first, second].map((selector) => [document.querySelector(selector),
                    new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y })]);
                  sent.length = 0;
                  taps.forEach(([element, tap]) => element.dispatchEvent(tap));
                  return sent;
                };
                """);
    }

    private void askForAes() throws Exception {
        browser.press("[aria-label='Juggle aes']");
        browser.awaitText("#remedies", "Evict");
        browser.awaitButtons();
    }

    @Test
    void aDoubleTapActsOnceAndAnOfferEvictsOnlyWhileItIsNeeded() throws Exception {
        openWithTappedNetwork("virtual");
        browser.emulate(390, "light");
        for (String service : List.of("add", "mul", "des", "tdes")) {
            rig.juggler().juggle(service);
        }
        askForAes();
        browser.awaitText("#slots", "tdes");
        assertThat(browser.focused().getText()).isEqualTo("Evict add and mul");
        rig.juggler().release("des");
        rig.juggler().release("tdes");
        assertThat(browser.evaluate("doubleTap('#remedies button', `[aria-label='Release add']`)"))
                .isEqualTo(List.of("api/juggle"));
        browser.awaitText("#slots", "aes");
        assertThat(rig.floor().values()).containsExactlyInAnyOrder("add", "mul", "aes");

        browser.press("#withdraw");
        browser.awaitText("#notice-text", "No fault was armed");
        assertThat(browser.evaluate("doubleTap('#inject', '#inject')")).isEqualTo(List.of("api/fault"));
        browser.awaitText("#armed", "hung-core");
        browser.awaitButtons();
        assertThat(browser.run("sent.length = 0; inject.click(); inject.click(); return sent"))
                .as("two presses of a key")
                .isEqualTo(List.of("api/fault"));
        browser.press("#withdraw");
        browser.awaitText("#notice-text", "Withdrew 2 faults");
    }

    @Test
    void anActionThatIsHeldUpIsShownAndNotCarriedOutLater() throws Exception {
        openWithTappedNetwork("virtual");
        browser.run("window.gate = new Promise((open) => (window.openGate = open))");
        browser.press("[aria-label='Juggle add']");
        browser.awaitText("#notice-text", "No answer yet");
        browser.run("openGate()");
        browser.awaitText("#notice-text", "too late, so nothing was done");
        assertThat(rig.status("add").juggles()).isZero();

        browser.run("window.gate = new Promise((open) => (window.openGate = open))");
        browser.press("[aria-label='Juggle add']");
        browser.run("window.down = true");
        browser.awaitText("#connection", "Reconnecting");
        browser.run("openGate()");
        browser.awaitText("#notice-text", "The server did not answer");
        browser.run("scrollTo(0, document.body.scrollHeight)");
        assertThat(browser.evaluate("scrollY > 100 && document.elementFromPoint(innerWidth / 2, 10).id"))
                .isEqualTo("connection");
        browser.run("window.down = false");
        browser.awaitText("#connection", "Live");
        assertThat(browser.find("#notice").isDisplayed()).isFalse();
    }

    @Test
    void theKeyboardsFocusStaysInSightAndSurvivesAMovingRow() throws Exception {
        open("virtual");
        hurryPolls();
        // The last button but one lies under the table's heading.
        browser.run("""
                document.body.style.paddingBottom = "100vh";
                const [before, last] = [...document.querySelectorAll("#services button")].slice(-2);
                last.focus();
                scrollBy(0, before.getBoundingClientRect().top - 4);
                """);
        browser.focused().sendKeys(Keys.chord(Keys.SHIFT, Keys.TAB));
        assertThat(browser.evaluate("document.activeElement.getBoundingClientRect().top"
                        + " >= document.querySelector('#service-table thead th').getBoundingClientRect().bottom"))
                .isEqualTo(true);

        browser.run("document.querySelector(`[aria-label='Juggle mul']`).focus()");
        rig.service(MulService.class, "mul").mul(2, 3);
        eventually(() -> browser.find("#services th").getText().startsWith("mul"));
        assertThat(browser.focused().getAccessibleName()).isEqualTo("Juggle mul");
    }
}
