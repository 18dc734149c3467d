package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Polls a register until its bits in {@code mask} are those of {@code value}. */
@Documented
@Target(ElementType.METHOD)
public @interface DoneWhen {
    int register();

    int mask();

    /** All ones by default. */
    int value() default -1;
}
