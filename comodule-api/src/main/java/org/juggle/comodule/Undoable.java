package org.juggle.comodule;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Promises that a driver's method changes its arguments only by its {@link Region}'s transfers, or after {@link
 * Region#keep}. Juggle can then take the call back if nothing vouches for it. A method without this promise is given
 * copies of its arguments, which costs time. On a class, it holds for all methods, those of subclasses too.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Undoable {}
