package org.juggle.extender.service;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.proxy.Router;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.support.Threads;

/**
 * Stands before the proxy of a service whose methods return a {@link CompletableFuture}. While a core may take them,
 * such calls wait in a queue and hold no thread. A session's calls begin in the order in which they were made, so any
 * other call first runs those that wait.
 */
final class QueuedCalls implements InvocationHandler {
    /** One for each slot of a board, as no more cores can be at work. */
    private static final Executor WORKERS = Threads.pool("juggle-calls", 4);

    private final Object proxy;
    private final BooleanSupplier hasHardware;
    private final Queue<Call> waiting = new ConcurrentLinkedQueue<>();
    /** Held while a queued call runs. */
    private final ReentrantLock running = new ReentrantLock();

    private final AtomicInteger unfinished = new AtomicInteger();

    /** Done only once the call no longer touches its arguments, so it can be cancelled only before it begins. */
    private final class Call extends CompletableFuture<@Nullable Object> {
        private final Method method;
        private final @Nullable Object[] arguments;
        private final AtomicBoolean isTaken = new AtomicBoolean();

        Call(Method method, @Nullable Object[] arguments) {
            this.method = method;
            this.arguments = arguments;
        }

        @Override
        public boolean cancel(boolean mayInterrupt) {
            return isTaken.compareAndSet(false, true) ? super.cancel(false) : isCancelled();
        }

        /** Returns what completes it. That runs the caller's own code, so it comes after the lock. */
        @SuppressWarnings("FutureReturnValueIgnored") // its outcome goes into this future
        Runnable run() {
            if (!isTaken.compareAndSet(false, true) || isDone()) {
                return () -> {};
            }
            CompletableFuture<?> outcome = begin(method, arguments);
            return () -> outcome.whenComplete((result, failure) -> {
                if (failure == null) {
                    complete(result);
                } else {
                    completeExceptionally(failure);
                }
            });
        }
    }

    private QueuedCalls(Object proxy, BooleanSupplier hasHardware) {
        this.proxy = proxy;
        this.hasHardware = hasHardware;
    }

    /** The proxy itself, unless the service has such a method. */
    static Object around(Object proxy, ServiceType type, BooleanSupplier hasHardware) {
        if (type.methods().stream().noneMatch(MethodPlan::isAsynchronous)) {
            return proxy;
        }
        return Proxy.newProxyInstance(
                proxy.getClass().getClassLoader(),
                type.interfaces().toArray(Class<?>[]::new),
                new QueuedCalls(proxy, hasHardware));
    }

    @Override
    public @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        Arrays.setAll(arguments, at -> Router.swap(arguments[at], self, proxy));
        if (method.getReturnType() == CompletableFuture.class) {
            return unfinished.get() == 0 && !hasHardware.getAsBoolean()
                    ? begin(method, arguments)
                    : enqueue(method, arguments);
        }
        while (unfinished.get() != 0 && !running.isHeldByCurrentThread()) {
            if (!runNext()) {
                break;
            }
        }
        try {
            return Router.swap(call(method, arguments), proxy, self);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private @Nullable Object call(Method method, @Nullable Object[] arguments) throws ReflectiveOperationException {
        // The interface that declares it need not be public.
        return proxy.getClass()
                .getMethod(method.getName(), method.getParameterTypes())
                .invoke(proxy, arguments);
    }

    /** An exception goes into the future, as it must for a call that has waited. */
    private CompletableFuture<?> begin(Method method, @Nullable Object[] arguments) {
        try {
            return (CompletableFuture<?>) requireNonNull(call(method, arguments), "the service returned no future");
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            return CompletableFuture.failedFuture(
                    e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e);
        }
    }

    private Call enqueue(Method method, @Nullable Object[] arguments) {
        Call call = new Call(method, arguments);
        waiting.add(call);
        if (unfinished.getAndIncrement() == 0) {
            WORKERS.execute(this::runNext);
        }
        return call;
    }

    /** Returns false if none was waiting. */
    private boolean runNext() {
        Runnable completion;
        running.lock();
        try {
            Call call = waiting.poll();
            if (call == null) {
                return false;
            }
            completion = call.run();
            if (unfinished.decrementAndGet() > 0) {
                WORKERS.execute(this::runNext);
            }
        } finally {
            running.unlock();
        }
        completion.run();
        return true;
    }
}
