package org.juggle.jce.sessions;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The provider's links to its services, which follow a framework as it comes and goes. Nothing waits for one. */
public final class Sessions {
    private final AtomicReference<@Nullable Consumer<Sessions>> onFirstUse;
    private final Map<String, ServiceLink> links = new HashMap<>();
    private @Nullable SessionSource source;

    /** For sessions that somebody else connects, or nobody. */
    public Sessions() {
        this(null);
    }

    public Sessions(@Nullable Consumer<Sessions> onFirstUse) {
        this.onFirstUse = new AtomicReference<>(onFirstUse);
    }

    /** From now on new operations get their sessions here. Those under way keep theirs. */
    public synchronized void connect(@Nullable SessionSource next) {
        source = next;
        for (ServiceLink link : links.values()) {
            link.connect(next);
        }
    }

    public synchronized ServiceLink link(String service) {
        ServiceLink link = links.get(service);
        if (link == null) {
            link = new ServiceLink(this, service);
            link.connect(source);
            links.put(service, link);
        }
        return link;
    }

    void noteUse() {
        Consumer<Sessions> first = onFirstUse.get() == null ? null : onFirstUse.getAndSet(null);
        if (first != null) {
            first.accept(this);
        }
    }
}
