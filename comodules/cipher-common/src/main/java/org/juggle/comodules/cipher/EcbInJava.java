package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Forgetful;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.EncryptionService;

/** The Java side of an {@link EncryptionService}. Thread-safe. */
public abstract class EcbInJava implements EncryptionService, Forgetful {
    private static final int SCRATCH_BYTES = 4096;

    private record Engines(JavaEngine encrypting, JavaEngine decrypting) {}

    private final CipherShape shape;
    private final Supplier<JavaEngine> newEngine;
    private volatile @Nullable Engines engines;

    protected EcbInJava(CipherShape shape, Supplier<JavaEngine> newEngine) {
        this.shape = shape;
        this.newEngine = newEngine;
    }

    @Override
    public final void loadKey(byte[] key) {
        shape.checkKey(key);
        Engines keyed = new Engines(newEngine.get(), newEngine.get());
        keyed.encrypting.init(CipherService.Mode.ECB, false, key, new byte[0]);
        keyed.decrypting.init(CipherService.Mode.ECB, true, key, new byte[0]);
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

    /** No call may be under way. */
    @Override
    public final void forget() {
        Engines keyed = engines;
        engines = null;
        if (keyed != null) {
            keyed.encrypting.forget();
            keyed.decrypting.forget();
        }
    }

    private Engines keyed() {
        Engines keyed = engines;
        if (keyed == null) {
            throw new IllegalStateException("no key has been loaded");
        }
        return keyed;
    }

    @SuppressWarnings("ByteBufferBackingArray") // arrayOffset is added
    private int transform(JavaEngine engine, ByteBuffer data, int size) {
        shape.checkBuffer(data, size);
        if (data.hasArray()) {
            int from = data.arrayOffset() + data.position();
            engine.run(data.array(), from, size, data.array(), from);
            return size;
        }
        byte[] scratch = new byte[Math.min(size, SCRATCH_BYTES)];
        for (int done = 0; done < size; ) {
            int piece = Math.min(scratch.length, size - done);
            data.get(data.position() + done, scratch, 0, piece);
            engine.run(scratch, 0, piece, scratch, 0);
            data.put(data.position() + done, scratch, 0, piece);
            done += piece;
        }
        Arrays.fill(scratch, (byte) 0);
        return size;
    }
}
