package org.juggle.jce.sessions;

import java.util.concurrent.atomic.LongAdder;

/** The calls that the provider gave to the JDK in place of a service that is not there. Thread-safe. */
public final class JdkWork {
    private final LongAdder calls = new LongAdder();
    private final LongAdder bytes = new LongAdder();

    void add(int callBytes) {
        calls.increment();
        bytes.add(callBytes);
    }

    public long calls() {
        return calls.sum();
    }

    public long bytes() {
        return bytes.sum();
    }
}
