package org.juggle.benchmarks.programs;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.EncryptionService;

/**
 * Runs what {@code demo --dashboard} does in a new JVM, and prints where {@code adaptive} has its services after 10 s.
 */
public final class DemoStart {
    private static final Duration TIME = Duration.ofSeconds(10);
    private static final int CALL_BYTES = 32 * 1024;
    private static final int PAUSE_MILLIS = 250;

    private DemoStart() {}

    public static void main(String[] arguments) throws Exception {
        try (JuggleFramework framework = new Launcher(Home.fromProperty()).start()) {
            Juggler juggler = framework.juggler();
            EncryptionService cipher = framework.service(EncryptionService.class, "tdes");
            cipher.loadKey(new byte[24]);
            juggler.keepInJava("tdes", framework.context().getBundle().getBundleId(), true);
            juggler.useController("adaptive", Map.of());
            framework.startExamples(List.of("mail-reader", "fir", "music-player"));
            ByteBuffer data = ByteBuffer.allocate(CALL_BYTES);
            for (long start = System.nanoTime(); System.nanoTime() - start < TIME.toNanos(); ) {
                cipher.encrypt(data, CALL_BYTES);
                Thread.sleep(PAUSE_MILLIS);
            }
            System.out.println(placeOf(juggler.status("tdes")) + ", " + placeOf(juggler.status("fir")));
        }
    }

    private static String placeOf(ServiceStatus service) {
        if (service.smallestCall() == JuggleRequest.NO_CALLS) {
            return service.name() + " on trial";
        }
        return service.name() + (service.side() == Side.FPGA ? " in hardware" : " in Java");
    }
}
