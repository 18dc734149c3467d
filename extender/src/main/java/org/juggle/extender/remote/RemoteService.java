package org.juggle.extender.remote;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.values.Copier;
import org.juggle.comodule.values.Values;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.sharing.BoardOwner;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.ServiceType;

/** A service as the board's owner has it: which calls it runs in hardware, and the running of them. Thread-safe. */
public final class RemoteService {
    /** The first value of each request. */
    public static final String CALL = "call";

    public static final String REPORT = "report";
    public static final String CLOSE = "close";

    /** A call that uses a small part of a large array gains less than it takes to send that. */
    private static final int MOST_BYTES_FOR_A_USED_ONE = 16;

    private static final int SPARE_BYTES = 64 << 10;

    private final String name;
    private final String fingerprint;
    private final ServiceType type;
    private final BoardOwner owner;
    /** The owner serves one request of a process at a time anyway. */
    private final Packer packer;

    private final Set<Long> sessions = ConcurrentHashMap.newKeySet();
    private final Queue<Long> closedSessions = new ConcurrentLinkedQueue<>();
    private final AtomicLong sampleFrom = new AtomicLong(JuggleRequest.NO_CALLS);
    private volatile long smallestCall = JuggleRequest.NO_CALLS;
    private volatile long largestRequest;

    /** What a call has left. */
    public record Answer(@Nullable Object result) {}

    /** All services of a process share the packer, and hold its monitor while they use it. */
    public RemoteService(String name, ServiceType type, BoardOwner owner, Packer packer) {
        this.name = name;
        this.fingerprint = PlainState.fingerprintOf(type);
        this.type = type;
        this.owner = owner;
        this.packer = packer;
    }

    public long smallestCall() {
        return smallestCall;
    }

    /** Whether any call may be wanted. */
    public boolean isOpen() {
        return smallestCall != JuggleRequest.NO_CALLS || sampleFrom.get() != JuggleRequest.NO_CALLS;
    }

    public boolean wants(long size) {
        return size >= Math.min(smallestCall, sampleFrom.get());
    }

    /** Tells of the calls in Java since the last report, as method, count, bytes and nanoseconds in turn. */
    public void report(long[] calls) {
        try {
            for (Long session = closedSessions.poll(); session != null; session = closedSessions.poll()) {
                ask(answer -> true, CLOSE, name, fingerprint, session);
            }
            long[] route = ask(answer -> new Unpacker(answer).next(long[].class), REPORT, name, fingerprint, calls);
            largestRequest = route[0];
            smallestCall = route[1];
            sampleFrom.set(route[2]);
        } catch (IOException | IndexOutOfBoundsException ownerHasGone) {
            stayInJava();
        }
    }

    private void stayInJava() {
        smallestCall = JuggleRequest.NO_CALLS;
        sampleFrom.set(JuggleRequest.NO_CALLS);
    }

    /** The next report has the owner erase what it has of the session. */
    public void close(long session) {
        if (sessions.remove(session)) {
            closedSessions.add(session);
        }
    }

    public boolean hasClosedSessions() {
        return !closedSessions.isEmpty();
    }

    private <T> T ask(BoardOwner.Reader<T> reader, @Nullable Object... values) throws IOException {
        synchronized (packer) {
            try {
                ByteBuffer request = packer.pack(values);
                if (CALL.equals(values[0]) && request.remaining() > largestRequest) {
                    throw new Declined("it is larger than the board's owner takes");
                }
                return owner.ask(request, reader);
            } finally {
                packer.erase();
            }
        }
    }

    /**
     * Runs a call there. Until the whole answer has come, nothing here is changed.
     *
     * @param setters for replayed state, its version and the setters' calls; null for exported state
     * @return null if the owner would not run it in hardware
     * @throws Declined if it cannot go there, or no answer comes
     */
    public @Nullable Answer call(
            long session, int method, long size, @Nullable Object[] arguments, Object java, @Nullable Object setters)
            throws Throwable {
        sampleFrom.set(JuggleRequest.NO_CALLS);
        if (Values.bytesOfCopy(arguments)
                > Math.min(largestRequest, SPARE_BYTES + MOST_BYTES_FOR_A_USED_ONE * Math.min(size, largestRequest))) {
            throw new Declined("its arrays are too large to send to the board's owner");
        }
        Implementation side = requireNonNull(type.java());
        Object state = setters != null ? setters : PlainState.of(side, java);
        @Nullable Object[] before = Copier.forCall(arguments);
        sessions.add(session);
        try {
            Object[] after = ask(
                    this::read,
                    CALL,
                    name,
                    fingerprint,
                    new long[] {session, method, size},
                    state,
                    sendable(arguments, before));
            if (after.length == 0) {
                return null;
            }
            ArgumentChanges changes = new ArgumentChanges(arguments, before, (Object[]) after[0]);
            if (setters == null) {
                PlainState.give(side, java, after[2]);
                PlainState.erase(java, after[2]);
            }
            return new Answer(changes.apply(after[1]));
        } catch (IOException e) {
            stayInJava();
            throw new Declined("the board's owner did not answer: " + e.getMessage());
        } finally {
            Copier.erase(before);
            PlainState.erase(java, setters == null ? state : null);
        }
    }

    /** A copy of a read-only buffer is writable, and the call must still fail on it. */
    private static @Nullable Object[] sendable(@Nullable Object[] arguments, @Nullable Object[] copies) {
        @Nullable Object[] sent = copies.clone();
        Arrays.setAll(sent, at -> arguments[at] instanceof Buffer buffer && buffer.isReadOnly() ? buffer : copies[at]);
        return sent;
    }

    /** The arguments, the result and the state; or nothing. */
    private Object[] read(ByteBuffer answer) throws ProtocolException {
        Unpacker values = new Unpacker(answer);
        values.allowClassesOf(type.driver().type().getClassLoader());
        smallestCall = values.next(Long.class);
        return values.hasNext()
                ? new Object[] {values.next(Object[].class), values.next(), values.next()}
                : new Object[0];
    }
}
