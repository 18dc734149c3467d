package org.juggle.jce.engines.cipher;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.sessions.Lease;
import org.juggle.jce.sessions.ServiceLink;
import org.juggle.services.crypto.GcmService;

/** AES-GCM. The JDK's cipher remembers the last key and IV, and so refuses to encrypt with them twice. */
public final class GcmCipher extends JdkBackedCipher {
    private interface Step<E extends Exception> {
        int run(Bytes input, byte[] output, int outputOffset) throws ShortBufferException, E;
    }

    private static final int BLOCK = 16;

    private final String transformation;
    private @Nullable Lease<GcmService> lease;
    private boolean decrypts;
    private boolean hadUpdate;
    private boolean mayHaveBytesLeft;

    public GcmCipher(ServiceLink link, String transformation) {
        super(link);
        this.transformation = transformation;
    }

    @Override
    protected String transformation() {
        return transformation;
    }

    @Override
    protected boolean startsAfresh() {
        return false;
    }

    @Override
    protected void closeSession() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
    }

    @Override
    protected @Nullable CipherEngine newEngine(Setup given) throws GeneralSecurityException {
        lease = link.renew(lease, GcmService.class);
        if (lease == null) {
            return null;
        }
        GCMParameterSpec spec = given.parameters() instanceof GCMParameterSpec known
                ? known
                : jdk().getParameters().getParameterSpec(GCMParameterSpec.class);
        return new GcmEngine(lease, given.decrypt(), given.secret(), spec.getIV(), spec.getTLen() / Byte.SIZE);
    }

    @Override
    void beginCalls(boolean decrypt) {
        decrypts = decrypt;
        hadUpdate = false;
        mayHaveBytesLeft = false;
    }

    /** JDK 17 can overwrite input that it has yet to read, when it has bytes left from an earlier call. */
    private boolean jdkNeedsACopy(int length, boolean last) {
        boolean needs = mayHaveBytesLeft || (last && hadUpdate);
        hadUpdate |= !last;
        mayHaveBytesLeft |= !last && length % BLOCK != 0;
        return needs;
    }

    @Override
    Bytes forJdk(Bytes input, byte @Nullable [] output, boolean last) {
        return jdkNeedsACopy(input.length(), last) && input.array() == output
                ? new Bytes(
                        Arrays.copyOfRange(input.array(), input.offset(), input.offset() + input.length()),
                        0,
                        input.length())
                : input;
    }

    private ByteBuffer forJdk(ByteBuffer input, ByteBuffer output, boolean last) {
        return jdkNeedsACopy(input.remaining(), last) && input.isDirect() == output.isDirect()
                ? ByteBuffer.allocate(input.remaining()).put(input.duplicate()).flip()
                : input;
    }

    private static int consumed(ByteBuffer input, int result) {
        input.position(input.limit());
        return result;
    }

    // The inherited methods for buffers ask an update for room for the tag, which the JDK's GCM does not.

    @Override
    protected int engineUpdate(ByteBuffer input, ByteBuffer output) throws ShortBufferException {
        CipherEngine engine = engineFor(input.remaining());
        return engine == null
                ? consumed(input, jdk().update(forJdk(input, output, false), output))
                : onBuffers(input, output, engine.updateSize(input.remaining()), engine::update);
    }

    @Override
    protected int engineDoFinal(ByteBuffer input, ByteBuffer output)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        if (!(engineFor(input.remaining()) instanceof GcmEngine engine)) {
            // JDK 17 would check the tag first, and then fail the retry.
            if (decrypts) {
                checkRoom(output, jdk().getOutputSize(input.remaining()));
            }
            return consumed(input, jdk().doFinal(forJdk(input, output, true), output));
        }
        engine.checkNotSpent();
        return onBuffers(input, output, engine.finalSize(input.remaining()), engine::finish);
    }

    @SuppressWarnings("ByteBufferBackingArray") // arrayOffset is added
    private static <E extends Exception> int onBuffers(ByteBuffer input, ByteBuffer output, int size, Step<E> step)
            throws ShortBufferException, E {
        checkRoom(output, size);
        if (output.hasArray()) {
            step.run(Bytes.of(input), output.array(), output.arrayOffset() + output.position());
            output.position(output.position() + size);
        } else {
            byte[] result = new byte[size];
            step.run(Bytes.of(input), result, 0);
            output.put(result);
            Arrays.fill(result, (byte) 0);
        }
        input.position(input.limit());
        return size;
    }

    private static void checkRoom(ByteBuffer output, int size) throws ShortBufferException {
        if (output.remaining() < size) {
            throw new ShortBufferException("the output needs room for " + size + " bytes");
        }
    }
}
