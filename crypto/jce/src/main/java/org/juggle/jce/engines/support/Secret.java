package org.juggle.jce.engines.support;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A key outside the heap, where the garbage collector leaves no copies by moving it. JCE objects are never closed, so
 * it is erased when it is replaced, and once it is unreachable.
 */
public final class Secret {
    /** The longest block of a hash. */
    public static final int MOST_BYTES = 128;

    private static final int SLOTS_AT_ONCE = 64;
    private static final byte[] ZEROS = new byte[MOST_BYTES];
    private static final Cleaner CLEANER = Cleaner.create();

    /** Programs make a cipher or MAC for each message, and a direct buffer of its own would cost more than that. */
    private static final Deque<ByteBuffer> FREE = new ArrayDeque<>();

    private final ByteBuffer slot = takeSlot();
    private int length;

    public Secret() {
        ByteBuffer own = slot;
        CLEANER.register(this, () -> giveBack(own));
    }

    private static synchronized ByteBuffer takeSlot() {
        if (FREE.isEmpty()) {
            ByteBuffer slots = ByteBuffer.allocateDirect(SLOTS_AT_ONCE * MOST_BYTES);
            for (int at = 0; at < slots.capacity(); at += MOST_BYTES) {
                FREE.push(slots.slice(at, MOST_BYTES));
            }
        }
        return FREE.pop();
    }

    private static synchronized void giveBack(ByteBuffer slot) {
        FREE.push(slot.put(0, ZEROS));
    }

    /** Takes a copy, of at most {@link #MOST_BYTES}. */
    public void set(byte[] key) {
        try {
            slot.put(0, ZEROS).put(0, key);
            length = key.length;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    public void erase() {
        set(Bytes.NONE.array());
    }

    /** A copy, filled up with zeros to this size, for the caller to erase. */
    public byte[] copy(int size) {
        try {
            byte[] key = new byte[size];
            slot.get(0, key);
            return key;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    public int length() {
        return length;
    }

    /** Lends it as an array, which is erased afterwards. */
    public <R> R call(Function<byte[], R> work) {
        byte[] key = copy(length);
        try {
            return work.apply(key);
        } finally {
            Arrays.fill(key, (byte) 0);
        }
    }

    public void run(Consumer<byte[]> work) {
        call(key -> {
            work.accept(key);
            return key;
        });
    }

    public boolean is(byte[] other) {
        return call(key -> MessageDigest.isEqual(key, other));
    }
}
