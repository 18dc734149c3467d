package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes an {@code int} constant a register's address. {@code KEY} is {@code ADDR_KEY} in the Verilog. */
@Documented
@Target(ElementType.FIELD)
public @interface Register {
    /** Its length in 32-bit words. With more than one, the Verilog also gets {@code WORDS_KEY}. */
    int words() default 1;

    /**
     * Whether calls change it and later ones depend on it. It must then read back what was written. A long stream
     * saves it before it lends the core to another session.
     */
    boolean state() default false;
}
