package org.juggle.board.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.juggle.comodule.HardwareFault;

/**
 * Owns the pointer to a bottom layer: it is freed only when no call is using it, and never used after. A use begins and
 * ends without calling a method, so that not even a stack overflow can leave one counted.
 */
public final class Bus {
    private static final long CLOSING_POLL_NANOS = 1_000_000;

    private final long pointer;
    private volatile int users;
    private boolean closed;

    public Bus(long pointer) {
        this.pointer = pointer;
    }

    /** Runs an action, which may use the pointer until it returns. */
    long use(LongUnaryOperator action) {
        return use(action, true);
    }

    /** Returns 0 without running the action if the bus is closed. */
    public long ifOpen(LongUnaryOperator action) {
        return use(action, false);
    }

    private long use(LongUnaryOperator action, boolean mustBeOpen) {
        synchronized (this) {
            if (closed && mustBeOpen) {
                throw new HardwareFault("the board has been closed");
            } else if (closed) {
                return 0;
            }
            users++;
        }
        try {
            return action.applyAsLong(pointer);
        } finally {
            synchronized (this) {
                users--;
            }
        }
    }

    public <T> T call(LongFunction<T> action) {
        List<T> result = new ArrayList<>(1);
        run(bus -> result.add(action.apply(bus)));
        return result.get(0);
    }

    public void run(LongConsumer action) {
        use(bus -> {
            action.accept(bus);
            return 0;
        });
    }

    /** Waits for the calls under way, which all have deadlines, and then frees once. */
    public void close(LongConsumer free) {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        while (users != 0) {
            LockSupport.parkNanos(CLOSING_POLL_NANOS);
        }
        free.accept(pointer);
    }
}
