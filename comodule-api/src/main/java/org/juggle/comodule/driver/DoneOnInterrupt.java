package org.juggle.comodule.driver;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Waits until the core's interrupt line is high. The core lowers it at the next {@link Start}. */
@Documented
@Target(ElementType.METHOD)
public @interface DoneOnInterrupt {}
