package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Writes a register once the arguments are written. The method's streams are then one packet each. */
@Documented
@Target(ElementType.METHOD)
public @interface Start {
    int register();

    int value() default 1;
}
