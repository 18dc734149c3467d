package org.juggle.kit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.juggle.controller.Juggler;
import org.juggle.framework.JuggleFramework;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a framework and a virtual board, with the project's co-module started in it. The system property
 * {@code juggle.home} names Juggle's distribution.
 *
 * <p>A test, or its {@code @BeforeEach}, may take as parameters the {@link Juggler}, the {@link JuggleFramework}, and
 * services by their interface, each as a session of its own. Services start in Java.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(JuggleExtension.class)
public @interface JuggleTest {
    /** {@code virtual} or {@code virtual-single}. */
    String board() default "virtual";

    /** Where the build has put the co-module's classes, descriptor and bitstreams. */
    String classes() default "target/classes";

    /** Otherwise a hardware fault fails the test: its call finishes in Java, so the result alone would hide it. */
    boolean expectsFaults() default false;
}
