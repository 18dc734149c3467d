package org.juggle.jce.engines.support;

import java.util.Arrays;

/** Input that cannot be processed yet. */
public final class PendingInput {
    private byte[] bytes = Bytes.NONE.array();
    private int count;

    public int count() {
        return count;
    }

    /** With the next input. */
    public int total(int length) {
        return Math.addExact(count, length);
    }

    public Bytes view() {
        return new Bytes(bytes, 0, count);
    }

    public void add(Bytes input) {
        int total = total(input.length());
        if (total > bytes.length) {
            byte[] larger = Arrays.copyOf(bytes, Math.max(total, 2 * bytes.length));
            Arrays.fill(bytes, (byte) 0);
            bytes = larger;
        }
        System.arraycopy(input.array(), input.offset(), bytes, count, input.length());
        count = total;
    }

    /**
     * Takes the first {@code wanted} bytes of what is held and the input, and holds the rest. If they have to be
     * joined, that happens in the output, which may overlap the input.
     */
    public Bytes take(Bytes input, int wanted, byte[] output, int outputOffset) {
        if (count == 0 && wanted == input.length()) {
            return input;
        }
        int fromHeld = Math.min(count, wanted);
        int fromInput = wanted - fromHeld;
        int before = count;
        add(new Bytes(input.array(), input.offset() + fromInput, input.length() - fromInput));
        if (before == 0 || wanted == 0) {
            return new Bytes(input.array(), input.offset(), wanted);
        }
        System.arraycopy(input.array(), input.offset(), output, outputOffset + fromHeld, fromInput);
        System.arraycopy(bytes, 0, output, outputOffset, fromHeld);
        System.arraycopy(bytes, fromHeld, bytes, 0, count - fromHeld);
        Arrays.fill(bytes, count - fromHeld, count, (byte) 0);
        count -= fromHeld;
        return new Bytes(output, outputOffset, wanted);
    }

    /** A copy of what is held and the input. */
    public byte[] joinedWith(Bytes input) {
        byte[] joined = Arrays.copyOf(bytes, total(input.length()));
        System.arraycopy(input.array(), input.offset(), joined, count, input.length());
        return joined;
    }

    /** A few bytes of what is held and the input. */
    public byte[] copyOfRange(Bytes input, int from, int to) {
        byte[] range = new byte[to - from];
        for (int at = from; at < to; at++) {
            range[at - from] = at < count ? bytes[at] : input.array()[input.offset() + at - count];
        }
        return range;
    }

    public void clear() {
        if (count != 0) {
            Arrays.fill(bytes, 0, count, (byte) 0);
            count = 0;
        }
    }
}
