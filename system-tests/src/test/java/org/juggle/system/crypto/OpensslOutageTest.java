package org.juggle.system.crypto;

import com.google.gson.JsonParser;
import java.nio.file.Path;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.Service;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One client of {@code juggle.so} lives through all that can happen to the Juggle beside it. */
class OpensslOutageTest {
    @TempDir
    Path folder;

    private Service startWithBothInHardware() throws Exception {
        Service service = Service.headless(folder);
        service.execute("juggle aes-modes", "juggle tdes-modes");
        return service;
    }

    private static long hardwareCalls(Service service) throws Exception {
        return JsonParser.parseString(service.execute("juggle:stats --json aes-modes"))
                .getAsJsonObject()
                .getAsJsonObject("sides")
                .getAsJsonObject("fpga")
                .get("count")
                .getAsLong();
    }

    private static void agreeUntilInHardware(RandomEvpCalls client, Service service) throws Exception {
        long before = hardwareCalls(service);
        Rig.eventually(() -> {
            client.agree();
            return hardwareCalls(service) > before;
        });
    }

    private void signal(Service service, String name) throws Exception {
        Run.shell(folder, "kill -" + name + " " + service.process.pid()).succeeded();
    }

    @Test
    void operationsFinishWithTheSameBytesAndHardwareIsUsedAgain() throws Exception {
        try (RandomEvpCalls client = new RandomEvpCalls(folder.resolve("s"), "client")) {
            client.agree();
            try (Service service = startWithBothInHardware()) {
                agreeUntilInHardware(client, service);

                client.begin();
                signal(service, "STOP");
                client.awaitAgreement();
                client.agree();
                client.agree();
                signal(service, "CONT");
                agreeUntilInHardware(client, service);

                client.begin();
            }
            client.awaitAgreement();
            try (Service service = startWithBothInHardware()) {
                agreeUntilInHardware(client, service);
                client.begin();
                service.stop();
                client.awaitAgreement();
            }
            client.agree();
        }
    }
}
