package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.Vouching;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.EncryptionService;

/** The driver of an {@link EncryptionService}. */
@Undoable
public abstract class EcbDriver implements EncryptionService, SelfTest, Vouching, Forgetful {
    private static final byte[] NOTHING = {};

    private final BlockCore core;
    private final KeyBytes key = new KeyBytes();

    protected EcbDriver(BlockCore core) {
        this.core = core;
    }

    /** Juggle replays only keys that the Java side took. */
    @Override
    public final void loadKey(byte[] newKey) {
        key.set(newKey);
    }

    @Override
    public final int encrypt(ByteBuffer data, int size) {
        return transform(false, data, size);
    }

    @Override
    public final int decrypt(ByteBuffer data, int size) {
        return transform(true, data, size);
    }

    private int transform(boolean decrypt, ByteBuffer data, int size) {
        if (key.length() == 0) {
            throw new Declined("no key has been loaded");
        }
        try {
            core.shape().checkBuffer(data, size);
        } catch (IllegalArgumentException | ReadOnlyBufferException e) {
            throw new Declined("a bad argument");
        }
        ByteBuffer blocks = data.slice(data.position(), size);
        core.run(CipherService.Mode.ECB, decrypt, key, NOTHING, blocks, blocks);
        return size;
    }

    @Override
    public final void selfTest() {
        core.selfTest();
    }

    @Override
    public final void vouch() {
        core.vouch();
    }

    @Override
    public final void forget() {
        key.erase();
        core.forget();
    }
}
