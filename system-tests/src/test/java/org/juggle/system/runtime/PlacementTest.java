package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Map;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Step;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;

class PlacementTest extends OnFelix {
    @Test
    void smallCoresLeaveAPairOfSlotsWholeAsLongAsTheyCan() throws Exception {
        rig.install(TestBundle.adder("wide", "add_r01.bit", "add_r23.bit"));
        juggler.juggle(JuggleRequest.of("add").into("r3"));
        assertThat(juggler.juggle("mul").region()).contains("r2");
        assertThat(juggler.juggle("wide").region()).contains("r01");
        assertThatThrownBy(() -> juggler.juggle("des")).hasMessageContaining("no slot would be free");
        assertThat(juggler.juggle("des", "wide").steps()).containsOnlyKeys(Step.values());
        assertThatThrownBy(() -> juggler.juggle("wide")).hasMessageContaining("needs 2 adjacent slots, and only [1]");
    }

    @Test
    void servicesCompeteOnTheSingleBoard() throws Exception {
        rig.close();
        rig = new Rig(launcher -> launcher.board("virtual-single"));
        rig.juggler().juggle("add");
        assertThatThrownBy(() -> rig.juggler().juggle("tdes")).hasMessageContaining("evicting add would free r01");
        rig.juggler().juggle("tdes", "add");
        assertThat(rig.floor()).isEqualTo(Map.of("r01", "tdes"));
    }

    @Test
    void aSecondJuggleWritesNothingUnlessItNamesAnotherRegion() throws Exception {
        juggler.juggle("add");
        assertThat(juggler.juggle("add").bitstreamBytes()).isZero();
        juggler.juggle(JuggleRequest.of("add").into("r2"));
        assertThat(rig.floor()).isEqualTo(Map.of("r2", "add"));
        assertThatThrownBy(() -> juggler.juggle("add", "add")).hasMessageContaining("itself");
        assertThatThrownBy(() -> juggler.juggle(JuggleRequest.of("mul").into("r9")))
                .hasMessageContaining("no region 'r9'");
    }

    @Test
    void callsBelowTheSmallestSizeStayInJava() throws Exception {
        EncryptionService cipher = rig.service(EncryptionService.class, "des");
        cipher.loadKey(new byte[8]);
        juggler.juggle(JuggleRequest.of("des").forCallsFrom(64));
        cipher.encrypt(ByteBuffer.allocate(1000), 56);
        cipher.encrypt(ByteBuffer.allocate(1000), 64);
        assertThat(rig.status("des").calls())
                .extracting(row -> row.side() + " " + row.bytes())
                .containsExactly("JAVA 56", "FPGA 64");
    }
}
