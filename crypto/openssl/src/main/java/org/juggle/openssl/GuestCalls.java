package org.juggle.openssl;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.sharing.Guests;
import org.juggle.controller.sharing.MessageBuffers;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** Hands the requests of a client that is a JVM to the extender. For the client's thread. */
final class GuestCalls implements AutoCloseable {
    /** Each request takes its share while it runs, so that many clients cannot fill the heap. */
    private final Semaphore room;

    private final BundleContext context;
    private final Bundle consumer;
    private Guests.@Nullable Guest guest;
    private ByteBuffer request = MessageBuffers.first();

    /** Moves a request's bytes, and its answer's. */
    interface Wire {
        void receive(ByteBuffer request) throws IOException;

        void send(ByteBuffer answer) throws IOException;
    }

    GuestCalls(BundleContext context, Bundle consumer, Semaphore room) {
        this.context = context;
        this.consumer = consumer;
        this.room = room;
    }

    void serve(long bytes, Wire wire) throws IOException {
        ServiceReference<Guests> reference = context.getServiceReference(Guests.class);
        Guests guests = reference == null ? null : context.getService(reference);
        if (guests == null || bytes > guests.largestRequest()) {
            throw new ProtocolException("a request has a wrong length");
        }
        Guests.Guest admitted = guest != null ? guest : guests.admit(consumer);
        guest = admitted;
        request = bytes > request.capacity() ? ByteBuffer.allocateDirect((int) bytes) : request;
        int permits = (int) (CipherServer.ROOM * bytes / guests.largestRequest());
        try {
            wire.receive(request.clear().limit((int) bytes));
            wire.send(answer(admitted, permits));
        } finally {
            admitted.erase();
            request = MessageBuffers.recycle(request, request.limit());
        }
    }

    private ByteBuffer answer(Guests.Guest admitted, int permits) throws ProtocolException {
        room.acquireUninterruptibly(permits);
        try {
            return admitted.answer(request.duplicate());
        } finally {
            room.release(permits);
        }
    }

    @Override
    public void close() {
        if (guest != null) {
            guest.close();
        }
    }
}
