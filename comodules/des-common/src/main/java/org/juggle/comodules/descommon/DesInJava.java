package org.juggle.comodules.descommon;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;
import org.juggle.services.crypto.EncryptionService;

/** The Java side, on BouncyCastle's engines. Thread-safe: once keyed, they change no field. */
public abstract class DesInJava implements EncryptionService {
    static final int BLOCK_BYTES = 8;
    private static final int SCRATCH_BYTES = 1024;

    private record Engines(BlockCipher encrypting, BlockCipher decrypting) {}

    private final Supplier<BlockCipher> newEngine;
    private final List<Integer> keyLengths;
    private volatile @Nullable Engines engines;

    protected DesInJava(Supplier<BlockCipher> newEngine, List<Integer> keyLengths) {
        this.newEngine = newEngine;
        this.keyLengths = keyLengths;
    }

    @Override
    public final void loadKey(byte[] key) {
        if (!keyLengths.contains(key.length)) {
            throw new IllegalArgumentException("the key has " + key.length + " bytes, and must have "
                    + keyLengths.stream().map(String::valueOf).collect(joining(" or ")));
        }
        KeyParameter parameter = new KeyParameter(key);
        Engines keyed = new Engines(newEngine.get(), newEngine.get());
        keyed.encrypting.init(true, parameter);
        keyed.decrypting.init(false, parameter);
        Arrays.fill(parameter.getKey(), (byte) 0);
        engines = keyed;
    }

    @Override
    public final int encrypt(ByteBuffer data, int size) {
        return transform(keyed().encrypting, data, size);
    }

    @Override
    public final int decrypt(ByteBuffer data, int size) {
        return transform(keyed().decrypting, data, size);
    }

    private Engines keyed() {
        Engines keyed = engines;
        if (keyed == null) {
            throw new IllegalStateException("no key has been loaded");
        }
        return keyed;
    }

    @SuppressWarnings("ByteBufferBackingArray") // arrayOffset is added
    private static int transform(BlockCipher engine, ByteBuffer data, int size) {
        if (size < 0 || size > data.remaining()) {
            throw new IllegalArgumentException("the size is " + size + ", and " + data.remaining() + " bytes remain");
        }
        if (size % BLOCK_BYTES != 0) {
            throw new IllegalArgumentException(size + " bytes are no whole number of " + BLOCK_BYTES + "-byte blocks");
        }
        if (data.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        if (data.hasArray()) {
            transform(engine, data.array(), data.arrayOffset() + data.position(), size);
            return size;
        }
        byte[] scratch = new byte[Math.min(size, SCRATCH_BYTES)];
        for (int done = 0; done < size; ) {
            int piece = Math.min(scratch.length, size - done);
            data.get(data.position() + done, scratch, 0, piece);
            transform(engine, scratch, 0, piece);
            data.put(data.position() + done, scratch, 0, piece);
            done += piece;
        }
        Arrays.fill(scratch, (byte) 0);
        return size;
    }

    private static void transform(BlockCipher engine, byte[] bytes, int from, int size) {
        for (int at = from; at < from + size; at += BLOCK_BYTES) {
            engine.processBlock(bytes, at, bytes, at);
        }
    }
}
