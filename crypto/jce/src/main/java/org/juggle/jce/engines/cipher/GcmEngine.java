package org.juggle.jce.engines.cipher;

import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.util.function.ObjIntConsumer;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.PendingInput;
import org.juggle.jce.engines.support.Secret;
import org.juggle.jce.sessions.Lease;
import org.juggle.services.crypto.GcmService;

/** Streams an encryption through a {@link GcmService}, and holds a decryption back until its tag has come. */
final class GcmEngine implements CipherEngine {
    private static final int BLOCK = 16;
    /** A service decrypts into a buffer of its own until it has seen the tag, which a long message cannot afford. */
    private static final int LONGEST_DECRYPTION = 4 << 20;

    /** Unlike a SecretKeySpec, it has no array that nothing could erase. */
    private record AesKey(Secret secret) implements SecretKey {
        @Override
        public String getAlgorithm() {
            return "AES";
        }

        @Override
        public String getFormat() {
            return "RAW";
        }

        @Override
        public byte[] getEncoded() {
            return secret.copy(secret.length());
        }
    }

    private final Lease<GcmService> lease;
    private final boolean decrypt;
    private final Secret key;
    private final byte[] iv;
    private final int tagBytes;
    private final PendingInput associated = new PendingInput();
    private final PendingInput held = new PendingInput();
    private boolean hasData;
    private int firstUpdate;
    private int encrypted;
    private boolean spent;

    GcmEngine(Lease<GcmService> lease, boolean decrypt, Secret key, byte[] iv, int tagBytes) {
        this.lease = lease;
        this.decrypt = decrypt;
        this.key = key;
        this.iv = iv;
        this.tagBytes = tagBytes;
    }

    @Override
    public int updateSize(int length) {
        return decrypt ? 0 : held.total(length) & -BLOCK;
    }

    @Override
    public int finalSize(int length) {
        return decrypt ? Math.max(0, held.total(length) - tagBytes) : Math.addExact(held.total(length), tagBytes);
    }

    void checkNotSpent() {
        if (spent) {
            throw new IllegalStateException("GCM must not encrypt twice with one key and IV: call init with another");
        }
    }

    @Override
    public void associate(Bytes data) {
        checkNotSpent();
        if (hasData) {
            throw new IllegalStateException("associated data must come before the message");
        }
        associated.add(data);
    }

    private GcmService.Parameters parameters(byte[] keyBytes) {
        return new GcmService.Parameters(keyBytes, iv, associated.joinedWith(Bytes.NONE), tagBytes);
    }

    private Bytes takeToEncrypt(Bytes input, int size, byte[] output, int outputOffset) {
        if (size > GcmService.LONGEST_MESSAGE - encrypted) {
            throw new ProviderException("a GCM message has at most " + GcmService.LONGEST_MESSAGE + " bytes");
        }
        if (!hasData) {
            lease.run(service -> key.run(bytes -> service.begin(parameters(bytes))));
            hasData = true;
        }
        encrypted += size;
        return held.take(input, size, output, outputOffset);
    }

    @Override
    public int update(Bytes input, byte[] output, int outputOffset) throws ShortBufferException {
        int size = updateSize(input.length());
        CipherEngine.checkRoom(output, outputOffset, size);
        checkNotSpent();
        if (decrypt) {
            firstUpdate = held.count() == 0 ? input.length() : firstUpdate;
            hasData = true;
            held.add(input);
            return 0;
        }
        encrypt(takeToEncrypt(input, size, output, outputOffset), false, output, outputOffset);
        return size;
    }

    @Override
    public int finish(Bytes input, byte[] output, int outputOffset) throws ShortBufferException, AEADBadTagException {
        checkNotSpent();
        int size = finalSize(input.length());
        CipherEngine.checkRoom(output, outputOffset, size);
        if (decrypt) {
            open(input, output, outputOffset);
        } else {
            Bytes last = takeToEncrypt(input, size - tagBytes, output, outputOffset);
            spent = true;
            encrypt(last, true, output, outputOffset);
        }
        return size;
    }

    private void encrypt(Bytes text, boolean ends, byte[] output, int outputOffset) {
        int end = outputOffset + text.length();
        ObjIntConsumer<Bytes> call = (piece, at) -> lease.run(service -> {
            if (ends && at + piece.length() == end) {
                service.finish(piece.array(), piece.offset(), piece.length(), output, at);
            } else {
                service.update(piece.array(), piece.offset(), piece.length(), output, at);
            }
        });
        if (ends && text.length() == 0) {
            call.accept(text, outputOffset);
        }
        text.inPieces(output, outputOffset, call);
    }

    @Override
    public boolean handsOver(Cipher jdk, int length) {
        if (!decrypt || length <= LONGEST_DECRYPTION + tagBytes - held.count()) {
            return false;
        }
        try {
            jdk.init(Cipher.DECRYPT_MODE, new AesKey(key), new GCMParameterSpec(tagBytes * Byte.SIZE, iv));
        } catch (GeneralSecurityException e) {
            throw new ProviderException(e);
        }
        jdk.updateAAD(associated.view().array(), 0, associated.count());
        // In pieces like the caller's, from which the JDK's buffer doubles.
        for (int at = 0; at < held.count(); at += firstUpdate) {
            jdk.update(held.view().array(), at, Math.min(firstUpdate, held.count() - at));
        }
        return true;
    }

    private void open(Bytes input, byte[] output, int outputOffset) throws AEADBadTagException {
        if (held.count() != 0) {
            held.add(input);
        }
        Bytes sealed = held.count() == 0 ? input : held.view();
        boolean right = lease.call(service -> key.call(bytes -> service.decrypt(
                parameters(bytes), sealed.array(), sealed.offset(), sealed.length(), output, outputOffset)));
        associated.clear();
        held.clear();
        hasData = false;
        if (!right) {
            throw new AEADBadTagException(
                    sealed.length() < tagBytes ? "the input is shorter than a tag" : "Tag mismatch");
        }
    }
}
