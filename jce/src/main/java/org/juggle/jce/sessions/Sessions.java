package org.juggle.jce.sessions;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.juggle.services.crypto.DigestService;

/** Hands out sessions, or null while there is no framework or no such service. It never waits for one. */
public final class Sessions {
    private static final int MOST_IDLE = 16;

    /** What holds until a service or the extender comes or goes. */
    private static final class Connection {
        final SessionSource source;
        final Set<String> missing = ConcurrentHashMap.newKeySet();
        final Map<String, Deque<Lease<DigestService>>> idleDigests = new ConcurrentHashMap<>();

        Connection(SessionSource source) {
            this.source = source;
        }

        Deque<Lease<DigestService>> idle(String algorithm) {
            return idleDigests.computeIfAbsent(algorithm, none -> new ArrayDeque<>());
        }
    }

    private final Consumer<Sessions> onFirstUse;
    private final AtomicBoolean used = new AtomicBoolean();
    private volatile @Nullable Connection connection;

    public Sessions(Consumer<Sessions> onFirstUse) {
        this.onFirstUse = onFirstUse;
    }

    /** From now on new operations get their sessions here. Those under way keep theirs. */
    public void connect(@Nullable SessionSource source) {
        connection = source == null ? null : new Connection(source);
    }

    private @Nullable Connection usable() {
        Connection now = connection;
        if (now == null && used.compareAndSet(false, true)) {
            onFirstUse.accept(this);
        }
        return now == null || Lease.isInsideAService() ? null : now;
    }

    /** Returns {@code held} if it is still of the running service, and else a new session. */
    public <T> @Nullable Lease<T> renew(@Nullable Lease<T> held, String service, Class<T> type) {
        Connection now = usable();
        if (now == null) {
            return null;
        }
        if (held != null && held.comesFrom(now)) {
            return held;
        }
        Lease<T> lease = now.missing.contains(service) ? null : Lease.open(now.source, service, type, now);
        if (lease == null) {
            now.missing.add(service);
        }
        return lease;
    }

    public boolean isCurrent(Lease<?> lease) {
        Connection now = connection;
        return now != null && lease.comesFrom(now);
    }

    /** A session at the start of a hash. Programs make digests by the million, so these sessions are reused. */
    public @Nullable Lease<DigestService> borrowDigest(String service, String algorithm) {
        Connection now = usable();
        if (now == null) {
            return null;
        }
        Deque<Lease<DigestService>> idle = now.idle(algorithm);
        synchronized (idle) {
            if (!idle.isEmpty()) {
                return idle.pop();
            }
        }
        Lease<DigestService> lease = renew(null, service, DigestService.class);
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
