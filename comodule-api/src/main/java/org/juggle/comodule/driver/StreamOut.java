package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Takes the core's answer. On a parameter, which may be the {@link StreamIn} one, it fills that. On a method it returns
 * a new array like the input.
 */
@Documented
@Target({ElementType.PARAMETER, ElementType.METHOD})
public @interface StreamOut {
    /**
     * If so, a call whose output has more or fewer bytes than its input stays in Java. If not, the core must fill the
     * output exactly, and each side is one packet.
     */
    boolean sameLength() default true;
}
