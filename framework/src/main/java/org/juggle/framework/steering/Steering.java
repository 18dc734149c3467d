package org.juggle.framework.steering;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;

/** Makes calls run where {@link RunOn} says, for a program that does not know of Juggle. */
public final class Steering implements AutoCloseable {
    /** A call cannot run where it was asked to. */
    public static final class Impossible extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Impossible(JuggleException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final Juggler juggler;
    private final RunOn on;
    private final Evictor evictor;
    private final Map<String, Flipper> flippers = new HashMap<>();

    private Steering(Juggler juggler, RunOn on) {
        this.juggler = juggler;
        this.on = on;
        this.evictor = new Evictor(juggler, "--on " + on.name().toLowerCase(Locale.ROOT));
    }

    /** Refuses {@code FPGA} and {@code FLIP} where there is no hardware. */
    public static Steering start(Juggler juggler, RunOn on) throws JuggleException {
        Optional<String> problem = juggler.snapshot().board().problem();
        if (problem.isPresent() && (on == RunOn.FPGA || on == RunOn.FLIP)) {
            throw new JuggleException("there is no hardware: " + problem.get());
        }
        return new Steering(juggler, on);
    }

    /** Returns what to call in place of a session of the named service. */
    public <T> T steer(String service, Class<T> type, T session) {
        if (on == RunOn.JAVA || on == RunOn.AUTO) {
            return session;
        }
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        if (on == RunOn.FPGA) {
                            // One at a time, or another thread's service could evict this one just before its call.
                            synchronized (evictor) {
                                evictor.place(service);
                                return method.invoke(session, arguments);
                            }
                        }
                        Flipper flipper = flipperOf(service);
                        flipper.throwAnyFailure();
                        Object result = method.invoke(session, arguments);
                        awaitTurn(flipper);
                        return result;
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    } catch (JuggleException e) {
                        throw new Impossible(e);
                    }
                }));
    }

    private synchronized Flipper flipperOf(String service) throws JuggleException {
        Flipper flipper = flippers.get(service);
        if (flipper == null) {
            flipper = Flipper.start(juggler, service, evictor);
            flippers.put(service, flipper);
        }
        return flipper;
    }

    private static void awaitTurn(Flipper flipper) {
        try {
            flipper.afterCall();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Ends the flipping, and throws what ended it early. */
    @Override
    public synchronized void close() throws JuggleException {
        for (Flipper flipper : flippers.values()) {
            flipper.close();
        }
    }
}
