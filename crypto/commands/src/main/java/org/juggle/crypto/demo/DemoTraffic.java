package org.juggle.crypto.demo;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.log.SignInLink;
import org.juggle.services.crypto.EncryptionService;

/** Gives the dashboard something to show: the example applications under {@code adaptive}. */
final class DemoTraffic {
    private static final int CALL_BYTES = 32 * 1024;
    private static final int PAUSE_MILLIS = 250;

    private DemoTraffic() {}

    /** Runs until the JVM is signalled. */
    static void run(JuggleFramework framework, String service)
            throws LaunchException, JuggleException, InterruptedException {
        Juggler juggler = framework.juggler();
        EncryptionService cipher = framework.service(EncryptionService.class, service);
        cipher.loadKey(HexFormat.of().parseHex(DemoCheck.PUBLIC_KEY));
        juggler.keepInJava(service, framework.context().getBundle().getBundleId(), true);
        juggler.useController("adaptive", Map.of());
        framework.startExamples(List.of("mail-reader", "fir", "music-player"));
        System.out.println(
                "\nA mail reader and a music player now run under the controller adaptive, until you press Ctrl-C.");
        System.out.println("The demo's own calls go on in Java, for comparison.");
        System.out.println(
                "Watch at " + SignInLink.forOutput(framework.dashboard().orElseThrow()));
        ByteBuffer data = ByteBuffer.allocate(CALL_BYTES);
        while (true) {
            cipher.encrypt(data, CALL_BYTES);
            Thread.sleep(PAUSE_MILLIS);
        }
    }
}
