package org.juggle.extender.core;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SelfTest;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.values.Secrets;

/** What a new core must pass before any consumer's call reaches it. */
public final class AcceptanceTests {
    private AcceptanceTests() {}

    public static void identify(ServiceType type, RegionLease lease) {
        lease.call(BoardRegion::identify).ifPresent(found -> compare(type, found));
    }

    private static void compare(ServiceType type, BoardRegion.Identity found) {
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
    public static void selfTest(ServiceType type, SharedCore core) throws Throwable {
        core.inTurn(turn -> {
            // As a user, so that the first session does not get what the test leaves in a core that does not forget.
            boolean leavesResidue =
                    type.hasSelfTest() && type.isRepeatable() && turn.core().canBeRewritten();
            DriverBinding binding = turn.newDriver(leavesResidue ? new CoreUser() : null);
            if (binding.driver() instanceof SelfTest test) {
                test.selfTest();
            }
            if (type.exportsState()) {
                Secrets.forget(binding.exportState(type.driver()));
            }
            return true;
        });
    }
}
