package org.juggle.jce.engines.cipher;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.CipherSpi;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.engines.support.PendingInput;
import org.juggle.jce.engines.support.Secret;
import org.juggle.jce.sessions.ServiceLink;

/**
 * A cipher that lets the JDK's check each key and parameter, and choose each IV. At a message's first bytes it decides
 * whether the message goes to a {@link CipherEngine}, or stays with the JDK's cipher.
 */
public abstract class JdkBackedCipher extends CipherSpi {
    /** Less associated data than this waits for the message, whose size decides the side. */
    private static final int LONGEST_HELD_BYTES = 64 << 10;

    /**
     * What the JDK's cipher was last initialised with.
     *
     * @param secret a copy of a secret key's bytes, as its owner may erase them before the first data comes
     * @param parameters null if they came encoded
     */
    protected record Setup(
            boolean decrypt,
            Key key,
            Secret secret,
            @Nullable AlgorithmParameterSpec parameters,
            @Nullable SecureRandom random) {
        @Override
        public String toString() {
            return "the setup of a cipher";
        }
    }

    protected final ServiceLink link;

    private @Nullable Cipher jdk;
    /** Null if no message under this init can go to an engine. */
    private @Nullable Setup setup;

    private @Nullable Secret secret;
    private @Nullable PendingInput associated;
    private @Nullable CipherEngine engine;
    private boolean decided = true;

    protected JdkBackedCipher(ServiceLink link) {
        this.link = link;
    }

    /** What the JDK calls this cipher. */
    protected abstract String transformation();

    /** Returns null to leave the message to the JDK. */
    protected abstract @Nullable CipherEngine newEngine(Setup given) throws GeneralSecurityException;

    /** Called when the secret key is replaced, so that no session goes on holding it. */
    protected void closeSession() {}

    /** Called at each init, for a cipher whose keys are no secret keys. */
    protected void noteKey(@Nullable Key key) {}

    /** Whether a message leaves nothing behind, so that the next may go to the other side without an init. */
    protected boolean startsAfresh() {
        return true;
    }

    @Override
    protected void engineSetMode(String name) throws NoSuchAlgorithmException {
        throw new NoSuchAlgorithmException("this name already has a mode");
    }

    @Override
    protected void engineSetPadding(String name) throws NoSuchPaddingException {
        throw new NoSuchPaddingException("this name already has a padding");
    }

    protected final Cipher jdk() {
        if (jdk == null) {
            try {
                jdk = Jdk.cipher(transformation());
            } catch (NoSuchAlgorithmException | NoSuchPaddingException e) {
                throw new ProviderException(e.getMessage(), e);
            }
        }
        return jdk;
    }

    /** The engine for this many more bytes, or null if they go to the JDK. */
    final @Nullable CipherEngine engineFor(int length) {
        if (!decided) {
            decided = true;
            engine = link.takes(length) ? engineOrNull(requireNonNull(setup)) : null;
        }
        if (engine != null && engine.handsOver(jdk(), length)) {
            engine = null;
        }
        if (engine == null) {
            link.countInJdk(length);
        }
        return engine;
    }

    private @Nullable CipherEngine engineOrNull(Setup given) {
        try {
            CipherEngine made = newEngine(given);
            if (made != null && associated != null && associated.count() != 0) {
                made.associate(associated.view());
            }
            return made;
        } catch (GeneralSecurityException onlyTheJdkUnderstands) {
            return null;
        }
    }

    /** The input to give the JDK's cipher, which is about to write to {@code output}. */
    Bytes forJdk(Bytes input, byte @Nullable [] output, boolean last) {
        return input;
    }

    /** Called at each init. */
    void beginCalls(boolean decrypt) {}

    private void endMessage() {
        if (setup != null && startsAfresh()) {
            engine = null;
            decided = false;
        }
    }

    /** Called before the JDK's init, which erases the array that a key gives it. */
    private @Nullable Setup beforeInit(
            int mode, @Nullable Key key, @Nullable AlgorithmParameterSpec parameters, @Nullable SecureRandom random) {
        if (associated != null) {
            associated.clear();
        }
        setup = null;
        engine = null;
        decided = true;
        noteKey(key);
        beginCalls(mode == Cipher.DECRYPT_MODE);
        if (key == null || mode == Cipher.WRAP_MODE || mode == Cipher.UNWRAP_MODE || link.placing() == null) {
            forgetKey();
            return null;
        }
        Secret kept = keep(key);
        return kept == null ? null : new Setup(mode == Cipher.DECRYPT_MODE, key, kept, parameters, random);
    }

    /** Null if the key hides its bytes, or is too long for any cipher. */
    private @Nullable Secret keep(Key key) {
        byte[] encoded = key instanceof PublicKey || key instanceof PrivateKey ? Bytes.NONE.array() : key.getEncoded();
        try {
            if (encoded == null || encoded.length > Secret.MOST_BYTES) {
                forgetKey();
                return null;
            }
            if (secret == null) {
                secret = new Secret();
            } else if (!secret.is(encoded)) {
                closeSession();
            }
            secret.set(encoded);
            return secret;
        } finally {
            if (encoded != null && encoded.length != 0 && givesCopies(key, encoded)) {
                Arrays.fill(encoded, (byte) 0);
            }
        }
    }

    /** A careless key gives its own array, which the JDK's cipher has yet to read. */
    private static boolean givesCopies(Key key, byte[] encoded) {
        byte[] again = key.getClass() == SecretKeySpec.class ? Bytes.NONE.array() : key.getEncoded();
        if (again != null && again != encoded) {
            Arrays.fill(again, (byte) 0);
        }
        return again != encoded;
    }

    private void forgetKey() {
        if (secret != null) {
            secret.erase();
            closeSession();
        }
    }

    private void afterInit(@Nullable Setup accepted) {
        setup = accepted;
        decided = accepted == null;
    }

    @Override
    protected final void engineInit(int mode, Key key, @Nullable SecureRandom random) throws InvalidKeyException {
        Setup given = beforeInit(mode, key, null, random);
        jdk().init(mode, key, random);
        afterInit(given);
    }

    @Override
    protected final void engineInit(
            int mode, Key key, @Nullable AlgorithmParameterSpec parameters, @Nullable SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        Setup given = beforeInit(mode, key, parameters, random);
        jdk().init(mode, key, parameters, random);
        afterInit(given);
    }

    @Override
    protected final void engineInit(
            int mode, Key key, @Nullable AlgorithmParameters parameters, @Nullable SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        Setup given = beforeInit(mode, key, null, random);
        jdk().init(mode, key, parameters, random);
        afterInit(given);
    }

    @Override
    protected final int engineGetBlockSize() {
        return jdk().getBlockSize();
    }

    @Override
    protected final byte @Nullable [] engineGetIV() {
        return jdk().getIV();
    }

    @Override
    protected final @Nullable AlgorithmParameters engineGetParameters() {
        return jdk().getParameters();
    }

    /** Asked only under a policy that limits key sizes, which counts DES keys without their parity bits. */
    @Override
    protected final int engineGetKeySize(Key key) throws InvalidKeyException {
        if (transformation().startsWith("RSA")) {
            return Jdk.rsaKey(key).getModulus().bitLength();
        }
        byte[] encoded = key.getEncoded();
        Arrays.fill(encoded, (byte) 0);
        return transformation().startsWith("DES") ? Math.min(112, 7 * encoded.length) : Byte.SIZE * encoded.length;
    }

    @Override
    protected final int engineGetOutputSize(int length) {
        return engine == null ? jdk().getOutputSize(length) : engine.finalSize(length);
    }

    @Override
    protected final void engineUpdateAAD(byte[] data, int offset, int length) {
        if (!decided && length >= LONGEST_HELD_BYTES) {
            engineFor(length);
        }
        if (engine != null) {
            engine.associate(Bytes.of(data, offset, length));
            return;
        }
        jdk().updateAAD(data, offset, length);
        if (!decided) {
            associated = associated == null ? new PendingInput() : associated;
            associated.add(Bytes.of(data, offset, length));
        }
    }

    @Override
    protected final void engineUpdateAAD(ByteBuffer data) {
        Bytes bytes = Bytes.of(data);
        engineUpdateAAD(bytes.array(), bytes.offset(), bytes.length());
        data.position(data.limit());
    }

    @Override
    protected final byte @Nullable [] engineUpdate(byte[] input, int offset, int length) {
        CipherEngine chosen = engineFor(length);
        if (chosen == null) {
            Bytes read = forJdk(Bytes.of(input, offset, length), null, false);
            return jdk().update(read.array(), read.offset(), length);
        }
        byte[] output = new byte[chosen.updateSize(length)];
        try {
            chosen.update(Bytes.of(input, offset, length), output, 0);
        } catch (ShortBufferException e) {
            throw new ProviderException(e);
        }
        return output;
    }

    @Override
    protected final int engineUpdate(byte[] input, int offset, int length, byte[] output, int outputOffset)
            throws ShortBufferException {
        CipherEngine chosen = engineFor(length);
        if (chosen != null) {
            return chosen.update(Bytes.of(input, offset, length), output, outputOffset);
        }
        Bytes read = forJdk(Bytes.of(input, offset, length), output, false);
        return jdk().update(read.array(), read.offset(), length, output, outputOffset);
    }

    @Override
    protected int engineUpdate(ByteBuffer input, ByteBuffer output) throws ShortBufferException {
        return engineFor(input.remaining()) == null ? jdk().update(input, output) : super.engineUpdate(input, output);
    }

    @Override
    protected final byte[] engineDoFinal(byte @Nullable [] input, int offset, int length)
            throws IllegalBlockSizeException, BadPaddingException {
        Bytes bytes = Bytes.of(input, offset, length);
        CipherEngine chosen = engineFor(length);
        byte[] output =
                chosen == null ? jdk().doFinal(bytes.array(), bytes.offset(), bytes.length()) : chosen.finish(bytes);
        endMessage();
        return output;
    }

    @Override
    protected final int engineDoFinal(byte @Nullable [] input, int offset, int length, byte[] output, int outputOffset)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        Bytes bytes = Bytes.of(input, offset, length);
        CipherEngine chosen = engineFor(length);
        bytes = chosen == null ? forJdk(bytes, output, true) : bytes;
        int size = chosen == null
                ? jdk().doFinal(bytes.array(), bytes.offset(), bytes.length(), output, outputOffset)
                : chosen.finish(bytes, output, outputOffset);
        endMessage();
        return size;
    }

    @Override
    protected int engineDoFinal(ByteBuffer input, ByteBuffer output)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        int size = engineFor(input.remaining()) == null
                ? jdk().doFinal(input, output)
                : super.engineDoFinal(input, output);
        endMessage();
        return size;
    }

    @Override
    protected final byte[] engineWrap(Key key) throws IllegalBlockSizeException, InvalidKeyException {
        return jdk().wrap(key);
    }

    @Override
    protected final Key engineUnwrap(byte[] wrapped, String algorithm, int type)
            throws InvalidKeyException, NoSuchAlgorithmException {
        return jdk().unwrap(wrapped, algorithm, type);
    }
}
