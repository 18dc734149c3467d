package org.juggle.comodules.mul;

import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.From;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.To;
import org.juggle.services.math.MulService;

/** The registers of {@code mul_core.v}, from which {@code MultiplierDriver} is generated. */
@Core(value = "mul", id = "MUL ")
abstract class MultiplierHardware implements MulService, SelfTest {
    @Register
    static final int A = 0x00;

    @Register
    static final int B = 0x04;

    @Register
    static final int PRODUCT = 0x08;

    @Override
    @From(PRODUCT)
    public abstract int mul(@To(A) int a, @To(B) int b);

    @Override
    public void selfTest() {
        if (mul(-1, -1) != 1 || mul(0xFFFF, 0x1_0001) != -1) {
            throw new HardwareFault("the multiplier gave a wrong product");
        }
    }
}
