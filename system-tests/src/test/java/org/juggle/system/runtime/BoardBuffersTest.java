package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Ciphers.bytes;

import java.nio.ByteBuffer;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Side;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.CipherService.Mode;
import org.juggle.system.support.OnFelix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long streams and board buffers, as a consumer uses them. */
class BoardBuffersTest extends OnFelix {
    private static final int PACKET = 256 << 10;

    private final byte[] key = bytes(random, 24);

    private ByteBuffer onBoard(byte[] content) throws Exception {
        return rig.framework.boardBuffers().allocate(content.length).put(0, content);
    }

    private CipherService begin(String name, Mode mode, int block) {
        CipherService service = rig.service(CipherService.class, name);
        service.init(mode, false, key, new byte[block]);
        return service;
    }

    private byte[] byJdk(String algorithm, Mode mode, byte[] data) throws Exception {
        Cipher jdk = Cipher.getInstance(algorithm + "/" + mode + "/NoPadding", "SunJCE");
        jdk.init(
                Cipher.ENCRYPT_MODE,
                new SecretKeySpec(key, algorithm),
                mode == Mode.ECB ? null : new IvParameterSpec(new byte[16]));
        return jdk.doFinal(data);
    }

    private long copied() {
        return juggler.snapshot().board().copiedBytes();
    }

    @Test
    void oneServicesOutputIsTheNextOnesInputWithNoCopy() throws Exception {
        byte[] data = bytes(random, PACKET + 48);
        ByteBuffer inner = onBoard(new byte[data.length]);
        ByteBuffer outer = onBoard(new byte[data.length]);
        juggler.juggle("aes-modes");
        juggler.juggle("tdes-modes");
        long before = copied();
        begin("tdes-modes", Mode.ECB, 0).transform(onBoard(data), inner);
        begin("aes-modes", Mode.CTR, 16).transform(inner, outer);
        assertThat(outer).isEqualTo(ByteBuffer.wrap(byJdk("AES", Mode.CTR, byJdk("DESede", Mode.ECB, data))));
        assertThat(copied() - before)
                .as("only the 384 known blocks of each, in and out")
                .isEqualTo(2 * 384 * (8 + 16));
        assertThat(rig.status("aes-modes").total(Side.FPGA, CallStatistics::bytes))
                .isGreaterThanOrEqualTo(data.length)
                .isLessThan(data.length + 100);
    }

    @ParameterizedTest
    @CsvSource({"false, true", "true, true", "false, false", "true, false"})
    void aFaultInALaterPacketLeavesTheCallToJava(boolean isOnBoard, boolean inPlace) throws Exception {
        byte[] data = bytes(random, 2 * PACKET + 8);
        ByteBuffer input = isOnBoard ? onBoard(data) : ByteBuffer.wrap(data.clone());
        ByteBuffer output =
                inPlace ? input : isOnBoard ? onBoard(new byte[data.length]) : ByteBuffer.allocate(data.length);
        juggler.juggle("tdes-modes");
        juggler.injectFault("dma-error", "r0", 50_000);
        begin("tdes-modes", Mode.ECB, 0).transform(input, output);
        assertThat(output).isEqualTo(ByteBuffer.wrap(byJdk("DESede", Mode.ECB, data)));
        assertThat(rig.status("tdes-modes").faults()).isEqualTo(1);
    }

    @Test
    void buffersOutliveTheBoardAndArePlainWithoutOne() throws Exception {
        byte[] data = bytes(random, 4096);
        ByteBuffer old = onBoard(data);
        assertThatThrownBy(() -> rig.framework.boardBuffers().allocate(64 << 20))
                .hasMessageContaining("no room");
        rig.bundle("org.juggle.drivers-jni").stop();
        ByteBuffer plain = onBoard(new byte[data.length]);
        begin("aes-modes", Mode.CTR, 16).transform(old, plain);
        assertThat(plain).isEqualTo(ByteBuffer.wrap(byJdk("AES", Mode.CTR, data)));
    }
}
