package org.juggle.examples.mixcolumns;

import org.juggle.comodule.driver.DoneWhen;
import org.juggle.comodule.driver.From;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.Start;
import org.juggle.comodule.driver.To;

/** The registers that both cores have. */
abstract class MixColumnsHardware implements MixColumns {
    @Register
    static final int CONTROL = 0x00;

    @Register(words = 4)
    static final int COLUMNS = 0x10;

    private static final int BUSY = 1;

    @Override
    @Start(register = CONTROL)
    @DoneWhen(register = CONTROL, mask = BUSY, value = 0)
    @From(COLUMNS)
    public abstract int[] mix(@To(COLUMNS) int[] columns);
}
