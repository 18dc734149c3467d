package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.nio.ByteBuffer;

/**
 * Sends an argument to the core's stream: an array of {@code byte}, {@code short}, {@code int} or {@code long},
 * little-endian, or what remains of a {@link ByteBuffer}, whose position stays. A long one goes in several packets,
 * between which the core may be reset; the driver then writes its registers again.
 */
@Documented
@Target(ElementType.PARAMETER)
public @interface StreamIn {
    /** The call stays in Java unless its bytes are a multiple of this, which divides 1,024. */
    int multipleOf() default 1;
}
