package org.juggle.jce;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.Provider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.jce.sessions.SessionSource;
import org.juggle.jce.sessions.Sessions;
import org.juggle.services.crypto.CipherService;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeyLifetimeTest {
    private record InHardware(boolean hasRegion, long smallestCall) implements SessionSource.Placing {
        @Override
        public boolean takes(long size) {
            return size >= smallestCall;
        }

        @Override
        public void countInJdk(long size) {}
    }

    private final List<byte[]> arrays = new ArrayList<>();
    private final List<Byte> keysSeen = new ArrayList<>();
    private int openSessions;
    private Cipher cipher;

    private final class Recorder implements CipherService, SessionSource {
        @Override
        public void init(Mode mode, boolean decrypt, byte[] key, byte[] iv) {
            keysSeen.add(key[0]);
            arrays.add(key);
        }

        @Override
        public void update(byte[] input, int offset, int length, byte[] output, int outputOffset) {}

        @Override
        public Placing placing(String service) {
            return new InHardware(true, 0);
        }

        @Override
        public <T> Opened<T> open(String service, Class<T> type) {
            openSessions++;
            return new Opened<>(type.cast(this), () -> openSessions--);
        }
    }

    @BeforeEach
    void makeCipher() throws GeneralSecurityException {
        Sessions sessions = new Sessions();
        sessions.connect(new Recorder());
        Provider provider = new JuggleProvider(sessions);
        cipher = Cipher.getInstance("AES/ECB/NoPadding", provider);
    }

    private void init(int filler) throws GeneralSecurityException {
        byte[] bytes = new byte[16];
        Arrays.fill(bytes, (byte) filler);
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(bytes, "AES") {
            @Override
            public byte[] getEncoded() {
                byte[] copy = super.getEncoded();
                arrays.add(copy);
                return copy;
            }
        });
    }

    @Test
    void everyArrayThatHeldTheKeyIsErasedWhileTheCipherIsStillInUse() throws GeneralSecurityException {
        init(7);
        cipher.doFinal(new byte[32]);
        cipher.update(new byte[32]);

        assertThat(keysSeen).containsExactly((byte) 7, (byte) 7);
        assertThat(arrays).allSatisfy(array -> assertThat(array).containsOnly(0));
    }

    @Test
    void aSessionEndsWhenItsKeyIsReplaced() throws GeneralSecurityException {
        init(7);
        cipher.doFinal(new byte[32]);
        init(7);
        assertThat(openSessions).isOne();

        init(8);
        assertThat(openSessions).isZero();
        cipher.doFinal(new byte[32]);
        assertThat(keysSeen).containsExactly((byte) 7, (byte) 8);
    }
}
