package org.juggle.extender.core;

/** On whose behalf a core runs. Two calls may share a driver only if they have the same user. Thread-safe. */
public final class CoreUser {
    /** Stands for the session whose data the core gets. It refers to nothing, so it may outlive that. */
    final Object owner;

    private volatile boolean closed;

    /** For a new session. */
    public CoreUser() {
        this(new Object());
    }

    private CoreUser(Object owner) {
        this.owner = owner;
    }

    /** For copies of this user's calls, which need a driver of their own. */
    public CoreUser deputy() {
        return new CoreUser(owner);
    }

    /** It will make no more calls, so what the core holds of it can be cleared. */
    public void close() {
        closed = true;
    }

    public boolean isClosed() {
        return closed;
    }
}
