package org.juggle.jce.sessions;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One session. JCE objects are never closed, so it ends once it is unreachable, unless it is closed before. */
public final class Lease<T> {
    private static final Cleaner CLEANER = Cleaner.create();

    /** An array, so that no thread keeps this class's loader. */
    private static final ThreadLocal<boolean[]> INSIDE_A_SERVICE = ThreadLocal.withInitial(() -> new boolean[1]);

    private final T service;
    private final @Nullable Object origin;
    private Runnable end = () -> {};

    private Lease(T service, @Nullable Object origin) {
        this.service = service;
        this.origin = origin;
    }

    /** One on an object outside any framework. */
    public static <T> Lease<T> detached(T service) {
        return new Lease<>(service, null);
    }

    static <T> @Nullable Lease<T> open(SessionSource source, String name, Class<T> type, Object origin) {
        boolean[] inside = INSIDE_A_SERVICE.get();
        inside[0] = true;
        try {
            SessionSource.Opened<T> opened = source.open(name, type);
            if (opened == null) {
                return null;
            }
            Lease<T> lease = new Lease<>(opened.service(), origin);
            lease.end = CLEANER.register(lease, opened.close())::clean;
            return lease;
        } finally {
            inside[0] = false;
        }
    }

    /** Whether a service is asking for cryptography itself. It gets the JDK's, or it would call itself for ever. */
    static boolean isInsideAService() {
        return INSIDE_A_SERVICE.get()[0];
    }

    /** Ends the session, and with it the service's copies of the key. */
    public void close() {
        end.run();
    }

    boolean comesFrom(Object current) {
        return origin == current;
    }

    public <R> R call(Function<T, R> work) {
        boolean[] inside = INSIDE_A_SERVICE.get();
        boolean before = inside[0];
        inside[0] = true;
        try {
            return work.apply(service);
        } finally {
            inside[0] = before;
            Reference.reachabilityFence(this);
        }
    }

    public void run(Consumer<T> work) {
        call(inside -> {
            work.accept(inside);
            return inside;
        });
    }
}
