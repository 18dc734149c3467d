package org.juggle.jce.sessions;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.sessions.SessionSource.Placing;
import org.juggle.services.crypto.DigestService;

/** The provider's way to one service: its route and its sessions. */
public final class ServiceLink {

    private static final int MOST_IDLE = 16;

    /** What holds until a service or the extender comes or goes. */
    private final class Connection {
        final SessionSource source;
        final @Nullable JdkWork jdkWork;

        final Map<String, Deque<Lease<DigestService>>> idleDigests = new ConcurrentHashMap<>();
        volatile @Nullable Placing placing;
        volatile boolean missing;

        Connection(SessionSource source) {
            this.source = source;
            this.jdkWork = source.jdkWork(service);
        }

        @Nullable
        Placing placing() {
            if (placing == null && !missing) {
                Placing found = source.placing(service);
                placing = found;
                missing = found == null;
            }
            return placing;
        }

        Deque<Lease<DigestService>> idle(String algorithm) {
            return idleDigests.computeIfAbsent(algorithm, none -> new ArrayDeque<>());
        }
    }

    private final Sessions sessions;
    private final String service;
    private volatile @Nullable Connection connection;

    ServiceLink(Sessions sessions, String service) {
        this.sessions = sessions;
        this.service = service;
    }

    void connect(@Nullable SessionSource source) {
        connection = source == null ? null : new Connection(source);
    }

    /** Null while there is no such service. */
    public @Nullable Placing placing() {
        Connection now = connection;
        if (now == null) {
            sessions.noteUse();
            return null;
        }
        return now.placing();
    }

    /** Whether an operation whose first call has this size should go to the service. */
    public boolean takes(long size) {
        Placing placing = placing();
        return placing != null
                && placing.takes(size)
                && !Lease.isInsideAService()
                // The services' Java classes ask for the JDK's providers by name.
                && Jdk.isInstalled();
    }

    /** Tells of a call that the JDK took. */
    public void countInJdk(int bytes) {
        Connection now = connection;
        Placing placing = now == null ? null : now.placing();
        if (placing != null) {
            placing.countInJdk(bytes);
        } else if (now != null && now.jdkWork != null) {
            now.jdkWork.add(bytes);
        }
    }

    /** Returns {@code held} if it is still of the running service, and else a new session or null. */
    public <T> @Nullable Lease<T> renew(@Nullable Lease<T> held, Class<T> type) {
        Connection now = connection;
        if (now == null) {
            return null;
        }
        return held != null && held.comesFrom(now) ? held : Lease.open(now.source, service, type, now);
    }

    public boolean isCurrent(Lease<?> lease) {
        Connection now = connection;
        return now != null && lease.comesFrom(now);
    }

    /** A session at the start of a hash. Programs make digests by the million, so these sessions are reused. */
    public @Nullable Lease<DigestService> borrowDigest(String algorithm) {
        Connection now = connection;
        if (now == null) {
            return null;
        }
        Deque<Lease<DigestService>> idle = now.idle(algorithm);
        synchronized (idle) {
            if (!idle.isEmpty()) {
                return idle.pop();
            }
        }
        Lease<DigestService> lease = renew(null, DigestService.class);
        if (lease != null) {
            lease.run(digest -> digest.reset(algorithm));
        }
        return lease;
    }

    /** Takes a session that is at the start of a hash again. */
    public void giveBackDigest(Lease<DigestService> lease, String algorithm) {
        Connection now = connection;
        if (now != null && lease.comesFrom(now)) {
            Deque<Lease<DigestService>> idle = now.idle(algorithm);
            synchronized (idle) {
                if (idle.size() < MOST_IDLE) {
                    idle.push(lease);
                }
            }
        }
    }
}
