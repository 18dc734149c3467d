package org.juggle.openssl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleEvent;
import org.juggle.openssl.Places.Place;
import org.juggle.openssl.Places.State;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** The conversation with one process. Whatever goes wrong ends it, and the process then does its work itself. */
final class Client {
    private static final int NAME_BYTES = 32;
    private static final int MOST_SIGNS = 120;
    private static final byte AT_WORK = 0;
    private static final byte DONE = 1;
    private static final byte DECLINED = 2;

    private final BundleContext context;
    private final ProcessBundles processes;
    private final PieceBuffers buffers;
    private final Semaphore room;
    private final SocketChannel channel;
    /** Guards {@link #signsLeft}, so that no sign of life comes into an answer. */
    private final ReentrantLock sending = new ReentrantLock();

    /** It holds a request's key. The JDK would copy a heap buffer as it reads, and the garbage collector too. */
    private final ByteBuffer message = ByteBuffer.allocateDirect(Request.BYTES);

    private final ByteBuffer signal = ByteBuffer.allocateDirect(1);

    private volatile @Nullable ClientCiphers ciphers;
    /** The signs of life that the JVM's present request may still get. So many always fit into the socket. */
    private int signsLeft;

    Client(
            BundleContext context,
            ProcessBundles processes,
            PieceBuffers buffers,
            Semaphore room,
            SocketChannel channel) {
        this.room = room;
        this.context = context;
        this.processes = processes;
        this.buffers = buffers;
        this.channel = channel;
    }

    void serve(Place place) {
        Bundle consumer = null;
        try (place) {
            String name = UTF_8.decode(receive(ByteBuffer.allocate(NAME_BYTES)))
                    .toString()
                    .split("\0", 2)[0];
            consumer = processes.acquire(name);
            try (SharedMemory memory = new SharedMemory();
                    ClientCiphers opened = new ClientCiphers(context, consumer, memory, buffers);
                    GuestCalls guest = new GuestCalls(context, consumer, room)) {
                ciphers = opened;
                opened.publishRoutes();
                send(UTF_8.encode("ok " + memory.path() + "\n"));
                converse(place, memory, opened, guest);
            }
        } catch (IOException | BundleException | IllegalStateException e) {
            // A client may leave at any point, and must not be able to fill the log.
            if (ciphers == null) {
                refuse(e.toString().replace('\n', ' '));
            }
        } finally {
            eraseMessage();
            if (consumer != null) {
                processes.release(consumer);
            }
        }
    }

    void refuse(String reason) {
        try {
            send(UTF_8.encode("refused: " + reason + "\n"));
        } catch (IOException e) {
            // It has left.
        }
    }

    private void converse(Place place, SharedMemory memory, ClientCiphers opened, GuestCalls guest) throws IOException {
        if (Request.parse(receive(message.clear())).kind() != Request.Kind.MAPPED) {
            throw new ProtocolException("the client has not mapped the memory");
        }
        memory.removeName();
        while (true) {
            eraseMessage();
            place.enter(State.BETWEEN_REQUESTS);
            receiveSome(message.clear());
            place.enter(State.INSIDE_A_REQUEST);
            Request request = Request.parse(receive(message));
            place.enter(State.BEING_SERVED);
            switch (request.kind()) {
                case RUN -> run(place, request, memory, opened);
                case REPORT -> opened.report(request);
                case FORGET -> opened.forget();
                case CALL -> guest.serve(request.bytes(), wireOf(place));
                case MAPPED -> throw new ProtocolException("the client has mapped the memory already");
            }
            opened.publishRoutes();
        }
    }

    private GuestCalls.Wire wireOf(Place place) {
        return new GuestCalls.Wire() {
            @Override
            public void receive(ByteBuffer request) throws IOException {
                place.enter(State.INSIDE_A_REQUEST);
                Client.this.receive(request);
                place.enter(State.BEING_SERVED);
                allowSigns(MOST_SIGNS);
            }

            @Override
            public void send(ByteBuffer answer) throws IOException {
                allowSigns(0);
                place.enter(State.INSIDE_A_REQUEST);
                Client.this.send(ByteBuffer.allocate(1 + Integer.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put(DONE)
                        .putInt(answer.remaining())
                        .flip());
                Client.this.send(answer);
            }
        };
    }

    private void allowSigns(int count) {
        sending.lock();
        try {
            signsLeft = count;
        } finally {
            sending.unlock();
        }
    }

    /** Called every second. A JVM takes silence for a hang, and its call may wait for the core, or take long. */
    void showLife() {
        sending.lock();
        try {
            if (signsLeft > 0) {
                signsLeft--;
                send(ByteBuffer.wrap(new byte[] {AT_WORK}));
            }
        } catch (IOException e) {
            // Its own thread finds that it has left.
        } finally {
            sending.unlock();
        }
    }

    private void eraseMessage() {
        message.clear().put(new byte[Request.BYTES]);
    }

    private void run(Place place, Request request, SharedMemory memory, ClientCiphers opened) throws IOException {
        int bytes = (int) request.bytes();
        try (PieceBuffers.Loan piece = opened.borrow(bytes)) {
            place.enter(State.INSIDE_A_REQUEST);
            for (int at = 0; at < bytes; at += SharedMemory.PART_BYTES) {
                // The request itself has announced the first part.
                receive(signal.clear().limit(at == 0 ? 0 : 1));
                memory.readPart(piece.input, at);
            }
            place.enter(State.BEING_SERVED);
            boolean ran = opened.run(request, piece);
            // A client that takes no answers blocks this thread.
            place.enter(State.INSIDE_A_REQUEST);
            if (!ran) {
                answer(DECLINED);
                return;
            }
            for (int at = 0; at < bytes; at += SharedMemory.PART_BYTES) {
                memory.writePart(piece.output, at);
                answer(DONE);
            }
        }
    }

    private void answer(byte answer) throws IOException {
        send(signal.clear().put(answer).flip());
    }

    private ByteBuffer receive(ByteBuffer into) throws IOException {
        while (into.hasRemaining()) {
            receiveSome(into);
        }
        return into.flip();
    }

    private void receiveSome(ByteBuffer into) throws IOException {
        if (channel.read(into) < 0) {
            throw new EOFException();
        }
    }

    private void send(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    /** Called on the listener's thread. */
    void hear(JuggleEvent event) {
        ClientCiphers opened = ciphers;
        try {
            if (opened != null) {
                opened.hear(event);
            }
        } catch (IOException | IllegalStateException e) {
            hangUp();
        }
    }

    void hangUp() {
        try {
            channel.close();
        } catch (IOException e) {
            // Its descriptor is released all the same.
        }
    }
}
