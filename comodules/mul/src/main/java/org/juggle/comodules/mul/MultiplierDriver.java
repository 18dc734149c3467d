package org.juggle.comodules.mul;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.services.math.MulService;

/** Drives {@code mul_core.v}. */
@CoreId("MUL ")
public final class MultiplierDriver implements MulService, SelfTest {
    private static final int A = 0x00;
    private static final int B = 0x04;
    private static final int PRODUCT = 0x08;

    private final Region region;

    public MultiplierDriver(Region region) {
        this.region = region;
    }

    @Override
    public int mul(int a, int b) {
        region.write(A, a);
        region.write(B, b);
        return region.read(PRODUCT);
    }

    @Override
    public void selfTest() {
        if (mul(-1, -1) != 1 || mul(0xFFFF, 0x1_0001) != -1) {
            throw new HardwareFault("the multiplier gave a wrong product");
        }
    }
}
