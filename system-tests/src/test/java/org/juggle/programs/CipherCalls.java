package org.juggle.programs;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A few messages through one block cipher, in random pieces and by every kind of call. */
final class CipherCalls {
    private static final int MARGIN = 48;

    private final Twins twins;
    private final Random random;
    private final String transformation;
    private final boolean gcm;
    private final Cipher ours;
    private final Cipher jdk;
    private boolean opensGcm;
    private Key key;
    private AlgorithmParameterSpec parameters;

    CipherCalls(Twins twins, String transformation) throws GeneralSecurityException {
        this.twins = twins;
        this.random = twins.random;
        this.transformation = transformation;
        this.gcm = transformation.contains("GCM");
        this.ours = Cipher.getInstance(transformation, twins.juggle);
        this.jdk = Cipher.getInstance(transformation, "SunJCE");
    }

    private Exception both(String what, Twins.Call<Cipher> call) {
        return twins.both(what, ours, jdk, call);
    }

    void run() throws GeneralSecurityException {
        for (int operation = 0; operation < 4; operation++) {
            if (key == null || !twins.oneIn(4)) {
                chooseKeyAndParameters();
            }
            int mode = random.nextBoolean() ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE;
            boolean ready = null
                    == both("init " + mode, (cipher, isOurs) -> {
                        cipher.init(mode, key, parameters);
                        return Arrays.asList(
                                cipher.getIV(),
                                cipher.getBlockSize(),
                                cipher.getParameters() == null
                                        ? null
                                        : cipher.getParameters().getEncoded());
                    });
            if (!ready) {
                both("update without init", (cipher, isOurs) -> cipher.update(new byte[1]));
            }
            // A second message has no init of its own, which GCM's encryption refuses.
            for (int message = 0; ready && message < 2; message++) {
                ready = runMessage(mode == Cipher.DECRYPT_MODE);
            }
        }
    }

    private void chooseKeyAndParameters() {
        String algorithm = transformation.split("[/_]")[0];
        int keyBytes = algorithm.equals("AES") ? 16 + 8 * random.nextInt(3) : algorithm.equals("DES") ? 8 : 24;
        if (key == null || random.nextBoolean()) {
            key = new SecretKeySpec(twins.bytes(twins.oneIn(20) ? 17 : keyBytes), twins.oneIn(30) ? "RC2" : algorithm);
        }
        byte[] iv = twins.bytes(twins.oneIn(20) ? 9 : gcm ? 12 : ours.getBlockSize());
        if (transformation.contains("CTR") && iv.length == 16 && random.nextBoolean()) {
            // About to wrap at 32, 64 or 128 bits.
            Arrays.fill(iv, List.of(12, 8, 0).get(random.nextInt(3)), 16, (byte) 0xFF);
            iv[15] -= (byte) random.nextInt(4);
        }
        if (gcm) {
            parameters = new GCMParameterSpec(twins.oneIn(20) ? 64 : 96 + 8 * random.nextInt(5), iv);
        } else {
            parameters = transformation.contains("ECB") && !twins.oneIn(20) ? null : new IvParameterSpec(iv);
        }
    }

    /** Returns whether the ciphers can go on without an init. */
    private boolean runMessage(boolean decrypt) throws GeneralSecurityException {
        byte[] associated = twins.bytes(gcm && random.nextBoolean() ? twins.size() : 0);
        boolean wholeBlocks = transformation.matches(".*(ECB|CBC)/NoPadding") && (decrypt || !twins.oneIn(8));
        byte[] message = twins.bytes((twins.size() + twins.size()) & (wholeBlocks ? -16 : -1));
        opensGcm = gcm && decrypt;
        if (decrypt) {
            message = damageSometimes(seal(associated, message));
        }
        if (associated.length != 0 || twins.oneIn(30)) {
            associate(associated.length == 0 && !gcm ? new byte[1] : associated);
        }
        for (int at = 0; ; ) {
            boolean last = twins.oneIn(3);
            int end = last ? message.length : Math.min(message.length, at + twins.size());
            byte[] piece = Arrays.copyOfRange(message, at, end);
            both("getOutputSize", (cipher, isOurs) -> cipher.getOutputSize(piece.length));
            Exception thrown = process(piece, last);
            if (thrown instanceof ShortBufferException) {
                continue;
            }
            if (thrown != null || last) {
                return thrown == null;
            }
            if (gcm && piece.length != 0 && twins.oneIn(10)) {
                associate(new byte[3]);
            }
            at = end;
        }
    }

    private byte[] seal(byte[] associated, byte[] message) throws GeneralSecurityException {
        Cipher sealer = Cipher.getInstance(transformation, "SunJCE");
        sealer.init(Cipher.ENCRYPT_MODE, key, parameters);
        sealer.updateAAD(associated);
        return sealer.doFinal(message);
    }

    private byte[] damageSometimes(byte[] sealed) {
        if (sealed.length > 16 && twins.oneIn(6)) {
            sealed[sealed.length - 1 - random.nextInt(16)] ^= 1;
        }
        // JDKs disagree on what GCM throws for less than a tag.
        return sealed.length > 19 && twins.oneIn(10) ? Arrays.copyOf(sealed, sealed.length - 3) : sealed;
    }

    private void associate(byte[] data) {
        boolean asBuffer = random.nextBoolean();
        Supplier<ByteBuffer> inputs = twins.inputs(data);
        both("updateAAD " + data.length, (cipher, isOurs) -> {
            ByteBuffer input = inputs.get();
            if (asBuffer) {
                cipher.updateAAD(input);
            } else {
                cipher.updateAAD(data);
            }
            return input.remaining();
        });
    }

    private Exception process(byte[] piece, boolean last) {
        int room = Math.max(0, jdk.getOutputSize(piece.length) - (twins.oneIn(3) ? random.nextInt(34) : 0));
        int shift = twins.oneIn(3) ? 0 : random.nextInt(2 * MARGIN) - MARGIN;
        String what = (last ? "doFinal " : "update ") + piece.length + ", room " + room + ", shift " + shift + ", ";
        return switch (random.nextInt(5)) {
            case 0 -> both(what + "new array", (cipher, isOurs) -> last ? cipher.doFinal(piece) : cipher.update(piece));
            case 1 ->
                both(what + "two arrays", (cipher, isOurs) -> {
                    byte[] output = new byte[MARGIN + room];
                    return List.of(onArrays(cipher, last, piece, 0, piece.length, output, MARGIN), output);
                });
            case 2 -> both(what + "one array", inOneArray(piece, last, Math.max(room, piece.length - shift), shift));
            case 3 -> both(what + "two buffers", inTwoBuffers(piece, last, room));
            default -> both(what + "one buffer", inOneBuffer(piece, last, room, shift));
        };
    }

    private static int onArrays(
            Cipher cipher, boolean last, byte[] input, int offset, int length, byte[] output, int outputOffset)
            throws GeneralSecurityException {
        return last
                ? cipher.doFinal(input, offset, length, output, outputOffset)
                : cipher.update(input, offset, length, output, outputOffset);
    }

    /** Only Juggle's input overlaps, as some JDKs get that wrong. */
    private static Twins.Call<Cipher> inOneArray(byte[] piece, boolean last, int room, int shift) {
        return (cipher, isOurs) -> {
            byte[] output = new byte[MARGIN + shift + room];
            System.arraycopy(piece, 0, output, MARGIN, piece.length);
            int size = onArrays(
                    cipher, last, isOurs ? output : output.clone(), MARGIN, piece.length, output, MARGIN + shift);
            return Arrays.copyOfRange(output, MARGIN + shift, MARGIN + shift + size);
        };
    }

    private Twins.Call<Cipher> inTwoBuffers(byte[] piece, boolean last, int room) {
        Supplier<ByteBuffer> inputs = twins.inputs(piece);
        boolean direct = random.nextBoolean();
        return (cipher, isOurs) -> onBuffers(cipher, last, inputs.get(), Twins.buffer(new byte[room], direct, 7));
    }

    private Twins.Call<Cipher> inOneBuffer(byte[] piece, boolean last, int room, int shift) {
        boolean direct = random.nextBoolean();
        return (cipher, isOurs) -> {
            ByteBuffer whole = Twins.buffer(new byte[2 * MARGIN + piece.length + room], direct, 0)
                    .put(MARGIN, piece);
            return onBuffers(
                    cipher,
                    last,
                    isOurs ? whole.slice(MARGIN, piece.length) : ByteBuffer.wrap(piece),
                    whole.slice(MARGIN + shift, room));
        };
    }

    private Object onBuffers(Cipher cipher, boolean last, ByteBuffer input, ByteBuffer output)
            throws GeneralSecurityException {
        if (cipher == jdk && opensGcm && last && output.remaining() < jdk.getOutputSize(input.remaining())) {
            // JDK 17 would check the tag first, and then fail the retry.
            throw new ShortBufferException();
        }
        int start = output.position();
        byte[] result = new byte[last ? cipher.doFinal(input, output) : cipher.update(input, output)];
        output.get(start, result);
        return List.of(input.remaining(), output.position() - start, result);
    }
}
