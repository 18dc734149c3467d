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
     * Where its second and later parts lie, if the core has one array in several registers, as HLS has after
     * {@code ARRAY_PARTITION}. Each part has {@link #words} and holds an equal share of the array, or one element if
     * that is 1. Under {@link Pointer}, each gets the address of its share.
     */
    int[] parts() default {};

    /**
     * Whether calls change it and later ones depend on it. It must then read back what was written. A long stream
     * saves it before it lends the core to another session.
     */
    boolean state() default false;
}
