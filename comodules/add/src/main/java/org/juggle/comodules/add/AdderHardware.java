package org.juggle.comodules.add;

import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.From;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.To;
import org.juggle.services.math.AddService;

/** The registers of {@code add_core.v}, from which {@code AdderDriver} is generated. */
@Core(value = "add", id = "ADD ")
abstract class AdderHardware implements AddService, SelfTest {
    @Register
    static final int A = 0x00;

    @Register
    static final int B = 0x04;

    @Register
    static final int SUM = 0x08;

    @Override
    @From(SUM)
    public abstract int add(@To(A) int a, @To(B) int b);

    @Override
    public void selfTest() {
        if (add(-1, 1) != 0 || add(0x5555_5555, 0xAAAA_AAAA) != -1) {
            throw new HardwareFault("the adder gave a wrong sum");
        }
    }
}
