package org.juggle.extender.proxy;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * What a generated proxy asks about each call. Methods go by their {@linkplain MethodPlan#index
 * index}. It is a class, not an interface, so that the JIT can inline it without a type check.
 */
public abstract class Router {
    /** What {@link #callHardware} returns when the proxy is to call the Java object after all. */
    public static final Object IN_JAVA = new Object();

    /**
     * The usual case: the call stays in Java, is not to be timed, and comes from the thread that called
     * before. If so, it has been counted and nothing else here need be asked.
     */
    public abstract boolean enterJavaQuickly(int method, long size);

    public abstract boolean wantsHardware(int method, long size);

    /** Returns the call's boxed result, or {@link #IN_JAVA}. */
    public abstract @Nullable Object callHardware(int method, long size, @Nullable Object[] arguments) throws Throwable;

    /** Calls a setter, and keeps its arguments for replay. */
    public abstract @Nullable Object callSetter(int method, @Nullable Object[] arguments) throws Throwable;

    /** Gives the Java object the state that hardware exported last. */
    public abstract void bringStateToJava() throws Throwable;

    /** Counts a call in Java. Returns its start time if it is to be timed, else 0. */
    public abstract long enterJava(int method, long size);

    public abstract void leaveTimedJava(int method, long size, long start);

    /** The session's Java object, with the session's state. */
    public abstract Object currentJavaObject() throws Throwable;

    /** Waits for the future that a Java class or a driver has returned, and throws what it has failed with. */
    public static @Nullable Object valueOf(Object future) throws Throwable {
        try {
            return ((CompletableFuture<?>) future).join();
        } catch (CompletionException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    /** A method that is handed the proxy itself gets its own object, as in a direct call. */
    public static @Nullable Object swap(@Nullable Object argument, Object proxy, Object target) {
        return argument == proxy ? target : argument;
    }
}
