package org.juggle.system.checks;

import static org.juggle.system.support.Ciphers.bytes;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.juggle.examples.copy.Copy;
import org.juggle.examples.fir.Filter;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.DigestService;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.crypto.GcmService;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Rig;

/** A few calls of each kind of service, in place where it can be, whose outcome depends only on a seed. */
final class Workloads {
    private Workloads() {}

    /** With the examples {@code fir}, a generated driver of a stream, and {@code copy}, one of the memory port. */
    static Rig rig() throws Exception {
        Rig rig = new Rig(launcher -> launcher.sharePackage(Filter.class.getPackageName() + ";version=1.0")
                .sharePackage(Copy.class.getPackageName() + ";version=1.0"));
        rig.framework.startExamples(List.of("fir", "copy"));
        return rig;
    }

    static String run(Rig rig, String name, long seed) {
        Random data = new Random(seed);
        byte[] text = bytes(data, 200 + data.nextInt(1000));
        switch (name) {
            case "add" ->
                ByteBuffer.wrap(text).putInt(rig.service(AddService.class, name).add(data.nextInt(), data.nextInt()));
            case "aes", "des", "tdes" -> {
                EncryptionService cipher = rig.service(EncryptionService.class, name);
                cipher.loadKey(bytes(data, name.equals("des") ? 8 : 24));
                ByteBuffer blocks =
                        ByteBuffer.allocateDirect(text.length).put(text).position(16);
                // Later calls under one key are vouched for in other ways than the first.
                for (int pass = 1 + data.nextInt(4); pass > 0; pass--) {
                    cipher.encrypt(blocks, (text.length - 16) & -16);
                }
                blocks.get(0, text);
            }
            case "aes-modes" -> {
                CipherService cipher = rig.service(CipherService.class, name);
                cipher.init(
                        CipherService.Mode.values()[1 + data.nextInt(2)],
                        data.nextBoolean(),
                        bytes(data, 16),
                        bytes(data, 16));
                cipher.update(text, 0, 32, text, 16);
                for (int at = 48; at < 176; at += 32) {
                    cipher.update(text, at, 32, text, at);
                }
            }
            case "aes-gcm" -> {
                GcmService gcm = rig.service(GcmService.class, name);
                gcm.begin(new GcmService.Parameters(bytes(data, 16), bytes(data, 12), bytes(data, 5), 16));
                gcm.update(text, 0, 32, text, 0);
                gcm.update(text, 32, 16, text, 32);
                gcm.finish(text, 48, 21, text, 48);
            }
            case "fir" -> {
                short[] taps = new short[Filter.TAPS];
                short[] samples = new short[64];
                ByteBuffer.wrap(text).asShortBuffer().get(samples).get(taps);
                Filter filter = rig.service(Filter.class, name);
                // Flushes the history of the run before.
                filter.filter(new short[2 * Filter.TAPS]);
                filter.setTaps(taps);
                filter.filter(samples);
                ByteBuffer.wrap(text).asShortBuffer().put(samples);
            }
            case "copy" -> rig.service(Copy.class, name).copy(bytes(data, 128), text);
            default -> {
                DigestService digest = rig.service(DigestService.class, name);
                digest.keepMovable();
                digest.update(text, 0, text.length);
                digest.update(text, 0, 150);
                text = digest.digest();
            }
        }
        return HexFormat.of().formatHex(text);
    }
}
