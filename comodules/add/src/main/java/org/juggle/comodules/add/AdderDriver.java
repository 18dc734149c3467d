package org.juggle.comodules.add;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.services.math.AddService;

/** Drives {@code add_core.v}. */
@CoreId("ADD ")
public final class AdderDriver implements AddService, SelfTest {
    private static final int A = 0x00;
    private static final int B = 0x04;
    private static final int SUM = 0x08;

    private final Region region;

    public AdderDriver(Region region) {
        this.region = region;
    }

    @Override
    public int add(int a, int b) {
        region.write(A, a);
        region.write(B, b);
        return region.read(SUM);
    }

    @Override
    public void selfTest() {
        if (add(-1, 1) != 0 || add(0x5555_5555, 0xAAAA_AAAA) != -1) {
            throw new HardwareFault("the adder gave a wrong sum");
        }
    }
}
