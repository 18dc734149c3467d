package org.juggle.comodules.rsa;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;

/** An odd modulus in the form that {@code rsa_core.v} takes, and powers by it. */
final class Modulus {
    private static final int WORDS = 0x00;
    private static final int BITS = 0x04;
    private static final int FEWEST_WORDS = 10;
    private static final long SPARE_CYCLES = 1_000_000;

    private final BigInteger value;
    private final int words;
    /** Montgomery's radix is two to this power. */
    private final int radixBits;

    private final BigInteger scaled;
    private final BigInteger inverseRadix;

    Modulus(BigInteger value) {
        this.value = value;
        // The scaled modulus has a word more, the radix is above four times that, and sums need one word again.
        this.words = Math.max(FEWEST_WORDS, (value.bitLength() + Long.SIZE + 2 + Long.SIZE - 1) / Long.SIZE + 1);
        this.radixBits = (words - 1) * Long.SIZE;
        BigInteger factor = value.negate().modInverse(BigInteger.ONE.shiftLeft(Long.SIZE));
        this.scaled = value.multiply(factor).add(BigInteger.ONE).shiftRight(Long.SIZE);
        // A power of one half, which is far quicker than an inverse.
        this.inverseRadix = value.add(BigInteger.ONE).shiftRight(1).modPow(BigInteger.valueOf(radixBits), value);
    }

    BigInteger value() {
        return value;
    }

    /** Its cycles depend on {@code bits} and the modulus's length alone. The exponent has no more bits than either. */
    BigInteger power(Region region, BigInteger base, BigInteger exponent, int bits) {
        int size = words * Long.BYTES;
        byte[] packet = new byte[4 * size];
        byte[] answer = new byte[size];
        try {
            putLittleEndian(BigInteger.ONE.shiftLeft(radixBits).mod(value), packet, 0);
            putLittleEndian(base.shiftLeft(radixBits).mod(value), packet, size);
            putLittleEndian(scaled, packet, 2 * size);
            putLittleEndian(exponent, packet, 3 * size);
            region.write(WORDS, words);
            region.write(BITS, bits);
            region.setDeadline(2L * bits * words * words + SPARE_CYCLES);
            if (region.exchange(ByteBuffer.wrap(packet), ByteBuffer.wrap(answer)) != size) {
                throw new HardwareFault("the core's answer is cut short");
            }
            for (int at = 0; at < size; at++) {
                packet[at] = answer[size - 1 - at];
            }
            return new BigInteger(1, packet, 0, size).multiply(inverseRadix).mod(value);
        } finally {
            Arrays.fill(packet, (byte) 0);
            Arrays.fill(answer, (byte) 0);
        }
    }

    private static void putLittleEndian(BigInteger number, byte[] packet, int offset) {
        byte[] bytes = number.toByteArray();
        for (int at = 0; at < bytes.length; at++) {
            packet[offset + at] = bytes[bytes.length - 1 - at];
        }
        Arrays.fill(bytes, (byte) 0);
    }
}
