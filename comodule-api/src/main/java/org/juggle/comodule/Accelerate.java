package org.juggle.comodule;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the build compile this method to a core. It must implement a method of a public interface, which becomes the
 * service. The build also makes the driver, the self-test and the descriptor. The class's other methods stay in Java.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Accelerate {}
