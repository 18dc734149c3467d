package org.juggle.comodules.aes;

import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Forgetful;
import org.juggle.services.crypto.GcmService;

/**
 * The Java side of {@code aes-gcm}: the JDK's GCM. To go on from the middle of a message it begins
 * another there, and to say how far it has come it ends that one; see {@link GcmField}.
 */
public final class Gcm implements GcmService, Forgetful {
    private static final int FULL_TAG_BITS = 128;

    private Cipher encrypting = JdkAes.newCipher("GCM");
    private @Nullable Cipher decrypting;
    /** Where the JDK's message begins, or will. */
    private @Nullable Sealing start;

    private boolean running;
    private int lengthSinceStart;

    @Override
    public void begin(Parameters parameters) {
        replace(Sealing.begin(parameters));
    }

    @Override
    public void update(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        Sealing from = check(false, input, offset, length, output, outputOffset);
        try {
            if (length != 0) {
                run(from).update(input, offset, length, output, outputOffset);
                lengthSinceStart += length;
            }
        } catch (GeneralSecurityException e) {
            throw JdkAes.failed(e);
        }
    }

    @Override
    public void finish(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        Sealing from = check(true, input, offset, length, output, outputOffset);
        int tagBytes = from.parameters().tagBytes();
        try {
            if (from.middle() == null && tagBytes == Sealing.BLOCK) {
                run(from).doFinal(input, offset, length, output, outputOffset);
            } else {
                byte[] sealed = run(from).doFinal(input, offset, length);
                lengthSinceStart += length;
                byte[] tag = wholeTag(from, Arrays.copyOfRange(sealed, length, sealed.length));
                System.arraycopy(sealed, 0, output, outputOffset, length);
                System.arraycopy(tag, 0, output, outputOffset + length, tagBytes);
            }
        } catch (GeneralSecurityException e) {
            throw JdkAes.failed(e);
        }
        replace(null);
    }

    private Sealing check(boolean last, byte[] input, int offset, int length, byte[] output, int outputOffset) {
        Sealing now = start == null || lengthSinceStart == 0
                ? start
                : new Sealing(start.parameters(), start.length() + lengthSinceStart, null);
        Sealing.check(now, last, input, offset, length, output, outputOffset);
        return requireNonNull(start);
    }

    private Cipher run(Sealing from) throws GeneralSecurityException {
        if (running) {
            return encrypting;
        }
        LentKey key = new LentKey(from.parameters().key());
        byte[] iv = from.parameters().iv();
        byte[] associated = from.parameters().associated();
        Sealing.Middle middle = from.middle();
        if (middle != null) {
            GcmField field = new GcmField(from.parameters().key());
            iv = field.ivFor(Sealing.counterAfter(middle.firstCounter(), from.length() / Sealing.BLOCK));
            associated = field.associatedFor(middle.hash());
            field.forget();
        }
        try {
            encrypting.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(FULL_TAG_BITS, iv));
        } catch (InvalidAlgorithmParameterException sameAsLastTime) {
            // Which of the earlier messages ran in Java must make no difference.
            overwriteKey(encrypting);
            encrypting = JdkAes.newCipher("GCM");
            encrypting.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(FULL_TAG_BITS, iv));
        }
        encrypting.updateAAD(associated);
        running = true;
        return encrypting;
    }

    /** The tag of the whole message, from that of the JDK's. */
    private byte[] wholeTag(Sealing from, byte[] tag) {
        if (from.middle() == null) {
            return tag;
        }
        GcmField field = new GcmField(from.parameters().key());
        Sealing.Middle end = middleAt(from, field, tag);
        byte[] whole = field.tag(
                end.hash(),
                Sealing.lengths(from.parameters().associated().length, from.length() + lengthSinceStart),
                end.firstCounter());
        field.forget();
        return whole;
    }

    private Sealing.Middle middleAt(Sealing from, GcmField field, byte[] tag) {
        Sealing.Middle middle = from.middle();
        byte[] firstCounter =
                middle == null ? field.firstCounter(from.parameters().iv()) : middle.firstCounter();
        byte[] lengths = Sealing.lengths(
                middle == null ? from.parameters().associated().length : Sealing.BLOCK, lengthSinceStart);
        return new Sealing.Middle(
                firstCounter,
                field.hashIn(tag, lengths, Sealing.counterAfter(firstCounter, from.length() / Sealing.BLOCK)));
    }

    @Override
    public boolean decrypt(
            Parameters parameters, byte[] input, int offset, int length, byte[] output, int outputOffset) {
        if (Sealing.plainLength(parameters, input, offset, length, output, outputOffset) < 0) {
            return false;
        }
        if (decrypting == null) {
            decrypting = JdkAes.newCipher("GCM");
        }
        try {
            decrypting.init(
                    Cipher.DECRYPT_MODE,
                    new LentKey(parameters.key()),
                    new GCMParameterSpec(parameters.tagBytes() * Byte.SIZE, parameters.iv()));
            decrypting.updateAAD(parameters.associated());
            // Into an array of its own: some JDKs write before they check, and then erase.
            byte[] plain = decrypting.doFinal(input, offset, length);
            System.arraycopy(plain, 0, output, outputOffset, plain.length);
            Arrays.fill(plain, (byte) 0);
            return true;
        } catch (AEADBadTagException e) {
            return false;
        } catch (GeneralSecurityException e) {
            throw JdkAes.failed(e);
        }
    }

    public @Nullable Sealing save() {
        if (start != null && running) {
            try {
                GcmField field = new GcmField(start.parameters().key());
                Sealing.Middle middle = middleAt(start, field, encrypting.doFinal());
                field.forget();
                goOnFrom(new Sealing(start.parameters(), start.length() + lengthSinceStart, middle));
            } catch (GeneralSecurityException e) {
                throw JdkAes.failed(e);
            }
        }
        return Sealing.copyOf(start);
    }

    public void restore(@Nullable Sealing saved) {
        replace(Sealing.copyOf(saved));
    }

    private void replace(@Nullable Sealing next) {
        if (start != null) {
            start.forget();
        }
        goOnFrom(next);
    }

    private void goOnFrom(@Nullable Sealing next) {
        start = next;
        running = false;
        lengthSinceStart = 0;
    }

    @Override
    public void forget() {
        replace(null);
        overwriteKey(encrypting);
        if (decrypting != null) {
            overwriteKey(decrypting);
        }
    }

    private static void overwriteKey(Cipher cipher) {
        JdkAes.overwriteKey(cipher, new GCMParameterSpec(FULL_TAG_BITS, new byte[Sealing.PLAIN_IV_BYTES]));
    }
}
