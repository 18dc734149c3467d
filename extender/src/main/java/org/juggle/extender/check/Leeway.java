package org.juggle.extender.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Agreeing;
import org.juggle.comodule.Tolerance;
import org.juggle.comodule.values.Comparison;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.values.Agreement;
import org.juggle.extender.values.Secrets;

/** What a service's author lets a call's two outcomes differ by: a tolerance, and the Java class's own rule. */
final class Leeway {
    /** By a driver, whose bundle has the samples. */
    private static final ClassValue<Double> TOLERANCES = new ClassValue<>() {
        @Override
        protected Double computeValue(Class<?> driver) {
            try (InputStream samples = driver.getResourceAsStream("/" + Tolerance.SAMPLES)) {
                return new String(samples == null ? new byte[0] : samples.readAllBytes(), UTF_8)
                        .lines()
                        .flatMap(line -> Tolerance.statedBy(line).stream())
                        .reduce(Tolerance.NONE, (earlier, later) -> later)
                        .amount();
            } catch (IOException | IllegalArgumentException e) {
                // The build refuses such samples. Allowing nothing is safe.
                return 0.0;
            }
        }
    };

    private final @Nullable Implementation judge;
    private final Comparison comparison;
    private final String method;
    private final @Nullable Object[] arguments;

    /** Of one call, with its arguments as they were before it. */
    Leeway(ServiceType type, int method, @Nullable Object[] arguments) {
        Implementation java = type.java();
        this.judge = java != null && Agreeing.class.isAssignableFrom(java.type()) ? java : null;
        this.comparison =
                Comparison.ofCopies(new Tolerance(TOLERANCES.get(type.driver().type())));
        this.method = type.methods().get(method).method().getName();
        this.arguments = arguments;
    }

    boolean isNone() {
        return judge == null && comparison.tolerance().equals(Tolerance.NONE);
    }

    /** A state that moves between the sides must be the same on both. */
    boolean covers(Outcome inJava, Outcome inHardware) {
        Object[] ofJava = (Object[]) inJava.arguments();
        Object[] ofHardware = (Object[]) inHardware.arguments();
        return !isNone()
                && Agreement.ofStates(inJava.state(), inHardware.state()) == Agreement.SAME
                && covers(inJava.result(), inHardware.result())
                && IntStream.range(0, ofJava.length).allMatch(at -> covers(ofJava[at], ofHardware[at]));
    }

    private boolean covers(@Nullable Object inJava, @Nullable Object inHardware) {
        if (comparison.holds(inJava, inHardware)) {
            return true;
        } else if (judge == null || inJava == null || inHardware == null) {
            return false;
        }
        Object instance = null;
        try {
            instance = judge.create(null);
            return ((Agreeing) instance)
                    .agree(
                            method,
                            Collections.unmodifiableList(Arrays.asList(arguments)),
                            view(inJava),
                            view(inHardware));
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            return false;
        } finally {
            Secrets.forget(instance);
        }
    }

    /** So that a rule may read a buffer. */
    private static Object view(Object value) {
        return value instanceof Buffer buffer ? buffer.duplicate() : value;
    }
}
