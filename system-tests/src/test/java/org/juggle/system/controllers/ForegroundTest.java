package org.juggle.system.controllers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Rig.eventually;

import java.util.Map;
import org.juggle.controller.Focus;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.impl.IdentifiedDriver;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.services.math.AddService;
import org.juggle.services.math.MulService;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;

class ForegroundTest {
    private Rig rig;
    private Focus focus;
    private Bundle mail;
    private Bundle player;
    private AddService adder;
    private MulService multiplier;

    private void start(String board, int settleMillis) throws Exception {
        rig = new Rig(launcher -> launcher.board(board));
        focus = rig.framework.focus();
        mail = rig.install(new TestBundle("mail"));
        player = rig.install(new TestBundle("player"));
        adder = rig.service(AddService.class, "add", mail);
        multiplier = rig.service(MulService.class, "mul", player);
        rig.juggler().useController("foreground", Map.of("settleMillis", "" + settleMillis, "idleMillis", "600000"));
        awaitRest();
    }

    private void awaitRest() throws Exception {
        eventually(() -> !rig.juggler().snapshot().controller().busy());
    }

    private Side sideOf(String service) throws JuggleException {
        return rig.status(service).side();
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void theHardwareFollowsTheFocusButLeavesAPinAlone() throws Exception {
        start("virtual-single", 0);
        focus.moveTo(mail);
        awaitRest();
        assertThat(sideOf("add")).isEqualTo(Side.FPGA);
        assertThat(adder.add(2, 3)).isEqualTo(5);
        focus.moveTo(player);
        awaitRest();
        assertThat(rig.status("mul").explanation())
                .contains("mul goes to hardware in place of add, as player uses it and has the focus.");

        rig.juggler().juggle("mul");
        focus.moveTo(mail);
        awaitRest();
        assertThat(sideOf("add")).isEqualTo(Side.JAVA);
        assertThat(rig.status("add").explanation()).contains("add stays in Java, as mul is pinned where it would fit.");
        rig.juggler().release("mul");
        awaitRest();
        assertThat(sideOf("add")).isEqualTo(Side.FPGA);

        mail.stop();
        assertThat(rig.juggler().snapshot().controller().focus()).isEmpty();
    }

    @Test
    void busyServicesShareWhatIsLeftAndIdleOnesGetNothing() throws Exception {
        start("virtual", 0);
        focus.moveTo(mail);
        multiplier.mul(2, 3);
        awaitRest();
        assertThat(rig.floor().values()).containsExactlyInAnyOrder("add", "mul");
    }

    @Test
    void aBusyServiceIsToldWhyItGetsOrLacksTheRegion() throws Exception {
        start("virtual-single", 0);
        multiplier.mul(2, 3);
        eventually(() -> sideOf("mul") == Side.FPGA);
        awaitRest();
        assertThat(rig.status("mul").explanation())
                .contains("mul goes to hardware, as it is busy and no application has the focus.");
        focus.moveTo(mail);
        awaitRest();
        assertThat(rig.status("mul").explanation())
                .contains("mul stays in Java, as it ranks too low to make room among add.");
    }

    @Test
    void aFocusThatIsHeldAfterFaultsIsNamedAsWhyAnotherGetsTheRegion() throws Exception {
        start("virtual", 0);
        rig.install(TestBundle.coModule(
                "mixup", BiasedAdder.class, ProbedAdder.class, IdentifiedDriver.class, "", "mul_r0.bit"));
        // The hold doubles with each fault, to two minutes.
        for (int fault = 0; fault < 9; fault++) {
            assertThatThrownBy(
                            () -> rig.juggler().juggle(JuggleRequest.of("mixup").overridingHold()))
                    .hasMessageContaining("identify step");
        }
        rig.service(BiasedAdder.class, "mixup", mail);
        focus.moveTo(mail);
        awaitRest();
        multiplier.mul(2, 3);
        eventually(() -> sideOf("mul") == Side.FPGA);
        awaitRest();

        assertThat(rig.status("mixup").explanation())
                .contains("mixup stays in Java, as it is held back after a fault.");
        assertThat(rig.status("mul").explanation())
                .contains("mul goes to hardware, as it is busy and mixup, which the focus uses,"
                        + " is held back after a fault.");
    }

    @Test
    void quickSwitchingDoesNotThrashAndTheLastFocusWins() throws Exception {
        start("virtual-single", 600_000);
        for (int change = 0; change < 50; change++) {
            focus.moveTo(change % 2 == 0 ? mail : player);
            awaitRest();
        }
        assertThat(rig.status("add").juggles()).isOne();
        assertThat(rig.status("mul").juggles()).isZero();

        focus.moveTo(mail);
        awaitRest();
        focus.moveTo(player);
        rig.juggler().useController("foreground", Map.of("settleMillis", "300"));
        eventually(() -> sideOf("mul") == Side.FPGA);
    }
}
