package org.juggle.comodules.cipher;

import org.juggle.comodule.Forgetful;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.CipherService.Mode;

/**
 * How far an operation has come: the state of a {@link CipherService}. Neither the libraries nor the
 * cores are asked for it, as it follows from the data that has passed.
 */
public final class Operation implements Forgetful {
    final Mode mode;
    final boolean decrypt;
    final KeyBytes key;
    /** In CBC the last block of ciphertext, and in CTR the first counter. */
    private final byte[] chain;

    private long position;

    private Operation(Mode mode, boolean decrypt, KeyBytes key, byte[] chain, long position) {
        this.mode = mode;
        this.decrypt = decrypt;
        this.key = key;
        this.chain = chain.clone();
        this.position = position;
    }

    /** Once the arguments have proved sound, the key goes into {@code place}. */
    static Operation begin(CipherShape shape, Mode mode, boolean decrypt, byte[] key, byte[] iv, KeyBytes place) {
        if (!shape.modes().contains(mode)) {
            throw new IllegalArgumentException("this cipher has no " + mode + " mode");
        }
        shape.checkKey(key);
        int ivBytes = mode == Mode.ECB ? 0 : shape.blockBytes();
        if (iv.length != ivBytes) {
            throw new IllegalArgumentException("the IV has " + iv.length + " bytes, and " + mode + " takes " + ivBytes);
        }
        place.set(key);
        return new Operation(mode, decrypt && mode != Mode.CTR, place, iv, 0);
    }

    Object[] toPlain() {
        byte[][] copy = new byte[1][];
        key.lend(bytes -> copy[0] = bytes.clone());
        return new Object[] {mode.name(), decrypt, copy[0], chain.clone(), position};
    }

    static Operation fromPlain(CipherShape shape, Object[] plain, KeyBytes place) {
        long position = (Long) plain[4];
        if (position < 0) {
            throw new IllegalArgumentException("an operation cannot be before its beginning");
        }
        Operation begun = begin(
                shape,
                Mode.valueOf((String) plain[0]),
                (Boolean) plain[1],
                (byte[]) plain[2],
                (byte[]) plain[3],
                place);
        begun.position = position;
        return begun;
    }

    Operation copyWithKeyIn(KeyBytes place) {
        place.set(key);
        return new Operation(mode, decrypt, place, chain, position);
    }

    /** The IV or the counter of the block that the next byte is in. It is only to be read, and not kept. */
    byte[] iv() {
        long carry = mode == Mode.CTR ? position >>> Integer.numberOfTrailingZeros(chain.length) : 0;
        byte[] iv = carry == 0 ? chain : chain.clone();
        for (int at = iv.length - 1; at >= 0 && carry != 0; at--) {
            carry += Byte.toUnsignedInt(iv[at]);
            iv[at] = (byte) carry;
            carry >>>= Byte.SIZE;
        }
        return iv;
    }

    /** How many bytes of that block have passed. */
    int usedBytes() {
        return mode == Mode.CTR ? (int) position & (chain.length - 1) : 0;
    }

    /** Takes note of the next bytes of ciphertext. */
    void pass(byte[] ciphertext, int offset, int length) {
        position += length;
        if (mode == Mode.CBC) {
            System.arraycopy(ciphertext, offset + length - chain.length, chain, 0, chain.length);
        }
    }

    /** The same for bytes of which only the last block is given, and that only in CBC. */
    void passUpTo(byte[] lastBlock, int length) {
        position += length;
        System.arraycopy(lastBlock, 0, chain, 0, lastBlock.length);
    }

    /** In CTR, where it will be after so many bytes. The two share their key. */
    Operation after(int bytes) {
        return new Operation(mode, decrypt, key, chain, position + bytes);
    }

    @Override
    public void forget() {
        key.erase();
    }
}
