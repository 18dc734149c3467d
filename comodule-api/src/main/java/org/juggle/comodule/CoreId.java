package org.juggle.comodule;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the core that a driver is for. After each load Juggle compares it with the last two words of
 * the core's register window.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface CoreId {
    /** Four ASCII characters, the first in the word's highest byte, as a Verilog string literal has them. */
    String value();

    /** The version of the core's registers. */
    int version() default 1;
}
