package org.juggle.examples.md5;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.kit.JuggleTest;
import org.junit.jupiter.api.Test;

@JuggleTest
class Md5Test {
    @Test
    void theCoreAgreesWithTheJdkAtEveryLength(Md5 md5, Juggler juggler) throws Exception {
        juggler.juggle("md5");
        juggler.setBackPressure(30);

        for (int length = 0; length < 200; length++) {
            byte[] message = message(length);
            assertThat(md5.digest(message))
                    .isEqualTo(MessageDigest.getInstance("MD5").digest(message));
        }
        assertThat(juggler.status("md5").total(Side.FPGA, CallStatistics::count))
                .isEqualTo(200);
    }

    @Test
    void aLongMessageLendsTheCoreBetweenPacketsAndKeepsItsHash(Md5 slow, Md5 quick, Juggler juggler) throws Exception {
        byte[] message = message(600_000);
        juggler.juggle("md5");

        CompletableFuture<byte[]> digest = CompletableFuture.supplyAsync(() -> slow.digest(message));
        while (!digest.isDone()) {
            assertThat(quick.digest(message(1)))
                    .isEqualTo(MessageDigest.getInstance("MD5").digest(message(1)));
        }

        assertThat(digest.get()).isEqualTo(MessageDigest.getInstance("MD5").digest(message));
    }

    private static byte[] message(int length) {
        byte[] message = new byte[length];
        new Random(length).nextBytes(message);
        return message;
    }
}
