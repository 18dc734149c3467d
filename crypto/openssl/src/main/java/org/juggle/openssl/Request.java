package org.juggle.openssl;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.juggle.services.crypto.CipherService;

/** One message of a client, with every field checked. Its key is a view of the message, and is erased with that. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Request(
        Kind kind,
        Cipher cipher,
        CipherService.Mode mode,
        boolean decrypt,
        ByteBuffer key,
        byte[] iv,
        long bytes,
        long calls,
        long nanos) {
    static final int BYTES = 80;

    /** Far more than a report can hold, and far less than would overflow the statistics. */
    private static final long LARGEST_FIGURE = 1L << 42;

    private static final int KEY_AT = 32;
    private static final int IV_AT = 64;

    /** In the order of their numbers on the wire, from 1. */
    enum Kind {
        MAPPED,
        RUN,
        REPORT,
        FORGET,
        /** Of a JVM. So many bytes follow on the socket, for the extender. */
        CALL
    }

    /** In the order of their numbers on the wire. */
    enum Cipher {
        AES("aes-modes", 16),
        TRIPLE_DES("tdes-modes", 8);

        final String service;
        final int blockBytes;

        Cipher(String service, int blockBytes) {
            this.service = service;
            this.blockBytes = blockBytes;
        }
    }

    private static final List<CipherService.Mode> MODES =
            List.of(CipherService.Mode.ECB, CipherService.Mode.CBC, CipherService.Mode.CTR);

    static Request parse(ByteBuffer message) throws ProtocolException {
        message.order(ByteOrder.LITTLE_ENDIAN);
        Kind kind = numbered(List.of(Kind.values()), message.getInt(0) - 1L, "kind");
        Cipher cipher = numbered(List.of(Cipher.values()), message.get(4), "cipher");
        CipherService.Mode mode = numbered(MODES, message.get(5), "mode");
        boolean decrypt = numbered(List.of(false, true), message.get(6), "direction");
        int keyBytes = message.get(7);
        long bytes = message.getLong(8);
        long calls = message.getLong(16);
        long nanos = message.getLong(24);
        if (kind != Kind.RUN && kind != Kind.REPORT) {
            require(kind != Kind.CALL || bytes > 0, "length");
            return new Request(
                    kind,
                    cipher,
                    mode,
                    decrypt,
                    message.slice(KEY_AT, 0),
                    new byte[0],
                    kind == Kind.CALL ? bytes : 0,
                    0,
                    0);
        }
        require(keyBytes == 16 || keyBytes == 24 || (keyBytes == 32 && cipher == Cipher.AES), "key length");
        require(mode != CipherService.Mode.CTR || cipher == Cipher.AES, "mode");
        if (kind == Kind.RUN) {
            require(bytes > 0 && bytes <= SharedMemory.PIECE_BYTES && bytes % cipher.blockBytes == 0, "length");
        } else {
            require(calls > 0 && calls <= bytes / cipher.blockBytes && bytes <= LARGEST_FIGURE, "count");
            require(nanos >= 0 && nanos <= LARGEST_FIGURE, "time");
        }
        byte[] iv = new byte[mode == CipherService.Mode.ECB ? 0 : cipher.blockBytes];
        message.get(IV_AT, iv);
        return new Request(kind, cipher, mode, decrypt, message.slice(KEY_AT, keyBytes), iv, bytes, calls, nanos);
    }

    private static <T> T numbered(List<T> choices, long number, String field) throws ProtocolException {
        require(number >= 0 && number < choices.size(), field);
        return choices.get((int) number);
    }

    private static void require(boolean holds, String field) throws ProtocolException {
        if (!holds) {
            throw new ProtocolException("a request has a wrong " + field);
        }
    }

    /** The key is on the heap only for this call, as the garbage collector copies what lives through a long one. */
    void begin(CipherService service) {
        byte[] copy = new byte[key.capacity()];
        try {
            key.get(0, copy);
            service.init(mode, decrypt, copy, iv);
        } finally {
            Arrays.fill(copy, (byte) 0);
        }
    }
}
