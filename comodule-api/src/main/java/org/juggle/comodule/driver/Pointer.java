package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import org.juggle.comodule.Access;

/**
 * Puts an argument into memory for the call, and writes its address to a register of one or two words. It takes the
 * types that {@link StreamIn} does. On a method, the core writes a new array of {@link #length}, which is returned.
 */
@Documented
@Target({ElementType.PARAMETER, ElementType.METHOD})
public @interface Pointer {
    int value();

    Access access() default Access.IN_OUT;

    /**
     * The elements that the core uses, as a Java expression of the parameters, such as {@code "2 * n"}. A call with a
     * shorter argument stays in Java. Of a longer one the core reaches only these, and an access beyond is a fault.
     */
    String length() default "";

    /** The rows of a two-dimensional result, as an expression. {@link #length} is then that of each. */
    String rows() default "";
}
