package org.juggle.extender;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SelfTest;
import org.juggle.extender.proxy.ServiceType;

/** What a new core must pass before any consumer's call reaches it. */
final class CoreChecks {
    private CoreChecks() {}

    static void identify(ServiceType type, BoardRegion.Identity found) {
        BoardRegion.Identity wanted = type.driver().core().orElse(found);
        if (wanted.id() != found.id() || wanted.version() != found.version()) {
            throw new HardwareFault(
                    "the driver is for the core " + describe(wanted) + ", and the region holds " + describe(found));
        }
    }

    private static String describe(BoardRegion.Identity core) {
        String id =
                new String(ByteBuffer.allocate(Integer.BYTES).putInt(core.id()).array(), US_ASCII);
        return "'" + id.replaceAll("[^ -~]", "?") + "' version " + core.version();
    }

    /** Makes a driver and runs its self-test. Exporting is tried too, as it cannot be undone after a real call. */
    static void selfTest(ServiceType type, SharedCore core) throws Throwable {
        core.run(null, (tenure, meter) -> {
            if (tenure.driver() instanceof SelfTest test) {
                test.selfTest();
            }
            if (type.exportsState()) {
                tenure.suspend();
                type.driver().exportState(tenure.driver());
            }
            return null;
        });
    }
}
