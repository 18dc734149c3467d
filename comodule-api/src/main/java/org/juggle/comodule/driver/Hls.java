package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Starts the core and waits for it by the control registers of Vitis HLS, which take the addresses below 0x10. */
@Documented
@Target(ElementType.METHOD)
public @interface Hls {
    /** Whether it waits for the interrupt, and does not poll. */
    boolean interrupt() default false;
}
