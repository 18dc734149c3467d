package org.juggle.board.devicefile;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.juggle.board.BoardRegion;

/**
 * XDMA's driver and engines, as {@code libxdma.c} and {@code cdev_sgdma.c} have them, before a core that adds to each
 * byte its place in its packet. So a packet that is cut in two gets a wrong answer.
 */
final class StandInXdma implements OpenDevice.Opener {
    static final int RING = 2048;

    private static final int PAGE = 4096;

    private record Item(byte value, boolean isLast) {}

    /** Memory that the receiving engine fills, up to its end or a tlast. */
    private static final class Descriptor {
        final ByteBuffer memory;
        boolean isComplete;

        Descriptor(ByteBuffer memory) {
            this.memory = memory;
        }
    }

    /** The size of each packet that the core has got. */
    final List<Integer> packets = new ArrayList<>();

    int ringIndex;
    int abortedReads;
    /** After so many bytes the core gives tlast, and at the end of its input's packet. With 0 it never does. */
    int answerPacketBytes = Integer.MAX_VALUE;

    private final Deque<Item> inCore = new ArrayDeque<>();
    private final Deque<Descriptor> inEngine = new ArrayDeque<>();
    private int allowance = Integer.MAX_VALUE;
    private boolean takesInput = true;
    private int timeouts;
    private boolean isReceiverOpen;

    static byte[] answerTo(byte[] packet) {
        byte[] answer = packet.clone();
        for (int at = 0; at < answer.length; at++) {
            answer[at] += (byte) (at % 251);
        }
        return answer;
    }

    /** Isolating it resets the core, and not the engines. */
    BoardRegion socket() {
        return (BoardRegion) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {BoardRegion.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("isolate")) {
                        reset();
                    }
                    return method.getName().equals("name")
                            ? "core"
                            : method.getName().equals("isConnected") ? Boolean.TRUE : null;
                });
    }

    private synchronized void reset() {
        inCore.clear();
        takesInput = true;
        answerOnly(Integer.MAX_VALUE);
    }

    synchronized void answerOnly(int bytes) {
        allowance = bytes;
        pump();
    }

    synchronized void refuseInput() {
        takesInput = false;
    }

    /** The driver's ten seconds pass, once a read is waiting. */
    synchronized void timeOut() throws InterruptedException {
        while (inEngine.isEmpty()) {
            wait();
        }
        timeouts++;
        notifyAll();
        while (abortedReads < timeouts) {
            wait();
        }
    }

    private void pump() {
        for (; allowance > 0 && !inCore.isEmpty() && !inEngine.isEmpty(); allowance--) {
            Item item = inCore.remove();
            if (!inEngine.element().memory.put(item.value).hasRemaining() || item.isLast) {
                inEngine.remove().isComplete = true;
            }
        }
        notifyAll();
    }

    private static List<ByteBuffer> pagesOf(ByteBuffer buffer) {
        List<ByteBuffer> pages = new ArrayList<>();
        for (int at = buffer.position(); at < buffer.limit(); ) {
            int bytes = Math.min(buffer.limit() - at, PAGE - buffer.alignmentOffset(at, PAGE));
            pages.add(buffer.slice(at, bytes));
            at += bytes;
        }
        return pages;
    }

    private void deliver(byte[] packet) {
        packets.add(packet.length);
        byte[] answer = answerTo(packet);
        for (int at = 1; at <= answer.length; at++) {
            boolean isLast = answerPacketBytes != 0 && (at == answer.length || at % answerPacketBytes == 0);
            inCore.add(new Item(answer[at - 1], isLast));
        }
        pump();
    }

    @Override
    public synchronized OpenDevice open(Path path, boolean writes) {
        if (!writes && isReceiverOpen) {
            throw new AssertionError("EBUSY");
        }
        isReceiverOpen |= !writes;
        return new Device(writes);
    }

    private final class Device implements OpenDevice, ByteChannel {
        private final boolean writes;
        private boolean isOpen = true;

        Device(boolean writes) {
            this.writes = writes;
        }

        @Override
        public int write(ByteBuffer from) throws IOException {
            synchronized (StandInXdma.this) {
                while (!takesInput) {
                    pause();
                }
                int before = from.position();
                int pending = 0;
                List<ByteBuffer> pages = pagesOf(from);
                for (int page = 1; page <= pages.size(); page++) {
                    pending += pages.get(page - 1).remaining();
                    ringIndex = (ringIndex + 1) % RING;
                    if (ringIndex == 0 || page == pages.size()) {
                        byte[] packet = new byte[pending];
                        from.get(packet);
                        deliver(packet);
                        pending = 0;
                    }
                }
                return from.position() - before;
            }
        }

        /** A read that is given up leaves its descriptors in the engine. */
        @Override
        public int read(ByteBuffer into) throws IOException {
            synchronized (StandInXdma.this) {
                List<Descriptor> own =
                        pagesOf(into).stream().map(Descriptor::new).toList();
                if (own.stream().anyMatch(descriptor -> descriptor.memory.remaining() % 64 != 0)) {
                    throw new AssertionError("a descriptor that is no multiple of 64 bytes");
                }
                inEngine.addAll(own);
                pump();
                int timeoutsBefore = timeouts;
                while (!own.get(own.size() - 1).isComplete) {
                    if (!isOpen || timeouts != timeoutsBefore) {
                        abortedReads++;
                        StandInXdma.this.notifyAll();
                        throw new IOException("Connection timed out");
                    }
                    pause();
                }
                int bytes =
                        own.stream().mapToInt(each -> each.memory.position()).sum();
                into.position(into.position() + bytes);
                return bytes;
            }
        }

        private void pause() throws IOException {
            try {
                StandInXdma.this.wait();
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
        }

        @Override
        public ByteChannel channel() {
            return this;
        }

        @Override
        public void writeNothing() throws IOException {
            throw new IOException("Invalid argument");
        }

        @Override
        public boolean isOpen() {
            return isOpen;
        }

        @Override
        public void close() {
            synchronized (StandInXdma.this) {
                isOpen = false;
                isReceiverOpen &= writes;
                StandInXdma.this.notifyAll();
            }
        }
    }
}
