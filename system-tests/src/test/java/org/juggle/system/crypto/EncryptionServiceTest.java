package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Ciphers.assertEncrypts;
import static org.juggle.system.support.Ciphers.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Side;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.OnFelix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EncryptionServiceTest extends OnFelix {
    private static final int PACKET_LIMIT = 256 * 1024;

    private EncryptionService open(String name, Side side) throws JuggleException {
        if (side == Side.FPGA) {
            juggler.juggle(name);
        }
        return rig.service(EncryptionService.class, name);
    }

    @ParameterizedTest
    @CsvSource({"des, 8, JAVA", "des, 8, FPGA", "tdes, 24, JAVA", "tdes, 16, JAVA", "tdes, 24, FPGA", "tdes, 16, FPGA"})
    void everyKindOfBufferWorksAtAnyOffset(String name, int keyBytes, Side side) throws Exception {
        EncryptionService cipher = open(name, side);
        byte[] key = bytes(random, keyBytes);
        cipher.loadKey(key);
        for (int round = 0; round < 60; round++) {
            int size = 8 * random.nextInt(round < 8 ? 2 : 400);
            int sliceAt = random.nextInt(9);
            int position = random.nextInt(9);
            byte[] expected = bytes(random, size + 30);
            ByteBuffer whole = (round % 2 == 0
                            ? ByteBuffer.allocate(expected.length)
                            : ByteBuffer.allocateDirect(expected.length))
                    .put(0, expected);
            ByteBuffer data = whole.slice(sliceAt, size + 11)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .position(position)
                    .mark();

            boolean decrypt = random.nextBoolean();
            assertThat(decrypt ? cipher.decrypt(data, size) : cipher.encrypt(data, size))
                    .isEqualTo(size);
            int from = sliceAt + position;
            System.arraycopy(
                    Ciphers.expected(
                            key,
                            Arrays.copyOfRange(expected, from, from + size),
                            decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE),
                    0,
                    expected,
                    from,
                    size);
            assertThat(whole).isEqualTo(ByteBuffer.wrap(expected));
            assertThat(List.of(data.position(), data.limit(), data.reset().position()))
                    .containsExactly(position, size + 11, position);
        }
        assertThat(rig.calls(name, side)).isEqualTo(60);
    }

    @Test
    void aesTakesThePlaceOfTripleDesUnderAConsumerThatFollowsTheRegistry() throws Exception {
        byte[] key = bytes(random, 24);
        byte[] plain = bytes(random, 64);
        Callable<byte[]> consumer = () -> {
            EncryptionService cipher = rig.context.getService(rig.context.getServiceReference(EncryptionService.class));
            ByteBuffer data = ByteBuffer.allocateDirect(plain.length).put(0, plain);
            byte[] result = new byte[plain.length];
            cipher.loadKey(key);
            data.get(0, result, 0, cipher.encrypt(data, plain.length));
            return result;
        };
        Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
        aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
        rig.bundle("org.juggle.aes").stop();
        rig.bundle("org.juggle.des").stop();
        juggler.juggle("tdes");
        assertThat(consumer.call()).isEqualTo(Ciphers.expected(key, plain, Cipher.ENCRYPT_MODE));

        rig.bundle("org.juggle.aes").start();
        rig.bundle("org.juggle.tdes").stop();
        byte[] inJava = consumer.call();
        juggler.juggle("aes");

        assertThat(List.of(inJava, consumer.call())).containsOnly(aes.doFinal(plain));
        assertThat(rig.calls("aes", Side.FPGA)).isOne();
    }

    @Test
    void transfersAroundThePacketLimitAndFarBeyondIt() throws Exception {
        EncryptionService cipher = open("des", Side.FPGA);
        byte[] key = bytes(random, 8);
        cipher.loadKey(key);
        for (int size : List.of(0, PACKET_LIMIT - 8, PACKET_LIMIT, PACKET_LIMIT + 8, 8 << 20)) {
            assertEncrypts(cipher, key, bytes(random, size));
        }
        assertThat(rig.calls("des", Side.FPGA)).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource(Side.class)
    void aBadArgumentThrowsChangesNothingAndIsNoFault(Side side) throws Exception {
        EncryptionService cipher = open("tdes", side);
        ByteBuffer data = ByteBuffer.allocate(20);
        assertThatThrownBy(() -> cipher.encrypt(data, 8))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("no key");
        byte[] key = bytes(random, 24);
        cipher.loadKey(key);
        assertThatThrownBy(() -> cipher.loadKey(new byte[8]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("16 or 24");
        assertThatThrownBy(() -> cipher.loadKey(null)).isInstanceOf(NullPointerException.class);
        for (int size : List.of(-8, 12, 24)) {
            assertThatThrownBy(() -> cipher.encrypt(data, size))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("" + size);
        }
        assertThatThrownBy(() -> cipher.decrypt(data.asReadOnlyBuffer(), 8))
                .isInstanceOf(ReadOnlyBufferException.class);
        assertThatThrownBy(() -> cipher.decrypt(null, 8)).isInstanceOf(NullPointerException.class);
        assertThat(data.array()).containsOnly(0);
        assertEncrypts(cipher, key, bytes(random, 16));
        assertThat(rig.status("tdes").faults()).isZero();
        assertThat(rig.calls("tdes", Side.FPGA)).isEqualTo(side == Side.FPGA ? 1 : 0);
    }
}
